package org.longcoref.cli;

import java.nio.file.Path;
import java.util.List;
import org.longcoref.BadInputException;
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

  /** Refuses files with no labels, as having "nothing to {@code purpose}". */
  List<LabelledDocument> read(String purpose) {
    List<LabelledDocument> documents = GoldFiles.read(paths);
    if (documents.stream().allMatch(labelled -> labelled.entities().isEmpty())) {
      throw new BadInputException(
          "%s marks no mentions, so there is nothing to %s. Give labelled files."
              .formatted(paths.get(0), purpose));
    }
    return documents;
  }
}
