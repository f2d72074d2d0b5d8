package org.longcoref.model.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.longcoref.BadInputException;

/** Writes a model where there is nothing to lose, and leaves no half of one behind. */
public final class NewFolder {
  /** Writes the folder's files. */
  public interface Contents {
    void write() throws IOException;
  }

  private NewFolder() {}

  /** The folder must be absent or empty. */
  public static void fill(Path folder, Contents contents) {
    boolean existed = Files.exists(folder);
    String[] present = folder.toFile().list();
    if (existed && (present == null || present.length > 0)) {
      throw new BadInputException(
          folder + " is already there. Give --output a new or empty folder.");
    }
    try {
      Files.createDirectories(folder);
      try {
        contents.write();
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        try (Stream<Path> written = Files.walk(folder.toRealPath())) {
          for (Path path :
              written.skip(existed ? 1 : 0).sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
          }
        }
        throw e;
      }
    } catch (IOException e) {
      throw new BadInputException(
          folder + " cannot be written (" + e.getMessage() + "). Choose another --output.", e);
    }
  }
}
