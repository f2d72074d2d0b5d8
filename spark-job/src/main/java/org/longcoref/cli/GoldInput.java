package org.longcoref.cli;

import java.nio.file.Path;
import java.util.List;
import org.longcoref.gold.GoldFiles;
import org.longcoref.text.LabelledDocument;
import picocli.CommandLine.Parameters;

/** The labelled files that a command works on. */
final class GoldInput {
  @Parameters(
      arity = "1..*",
      paramLabel = "GOLD",
      description = "CoNLL, CoNLL-U or JSON Lines files with labels, or folders of them.")
  private List<Path> paths;

  List<LabelledDocument> read(String purpose) {
    return GoldFiles.readLabelled(paths, purpose);
  }
}
