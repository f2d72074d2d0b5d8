package org.longcoref.udf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Folders and links that last until the JVM exits. */
final class Scratch {
  private Scratch() {}

  static Path folder() throws IOException {
    Path folder = Files.createTempDirectory("longcoref-model-").toAbsolutePath();
    folder.toFile().deleteOnExit();
    return folder;
  }

  static Path link(Path link, Path target) throws IOException {
    link.toFile().deleteOnExit();
    return Files.createSymbolicLink(link, target.toAbsolutePath());
  }
}
