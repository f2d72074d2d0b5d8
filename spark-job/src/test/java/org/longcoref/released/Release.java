package org.longcoref.released;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.longcoref.Corpora;

/** What the first release left in released/, which is never written again. */
public final class Release {
  public static final Path FOLDER = Corpora.root().resolve("released/9a1b392").toAbsolutePath();

  private Release() {}

  /** A copy of its output folder, for a command that writes there. */
  public static Path copyOfOutput(Path folder) throws IOException {
    Path copy = folder.resolve("released-output");
    FileUtils.copyDirectory(FOLDER.resolve("output").toFile(), copy.toFile());
    return copy;
  }
}
