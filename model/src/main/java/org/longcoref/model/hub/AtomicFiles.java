package org.longcoref.model.hub;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes files that other processes see whole or not at all. */
public final class AtomicFiles {
  /** Creates a file at the path that it is given. */
  public interface Content {
    void writeTo(Path draft) throws IOException;
  }

  private AtomicFiles() {}

  /** Creates or replaces a file, and any folders above it. */
  public static void create(Path file, Content content) throws IOException {
    Path draft = file.toAbsolutePath().resolveSibling("." + UUID.randomUUID() + ".incomplete");
    Files.createDirectories(draft.getParent());
    try {
      content.writeTo(draft);
      publish(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Puts a finished draft in a file's place. */
  public static void publish(Path draft, Path file) throws IOException {
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
