package org.longcoref.model.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.longcoref.BadInputException;

/** Writes a model where there is nothing to lose, and leaves no half of one behind. */
public final class NewFolder {
  /** Writes a model's files. */
  public interface Contents {
    void writeTo(Path draft) throws IOException;
  }

  private static final String DRAFT = ".longcoref-draft";

  /** The config makes a folder a model, so it comes last. */
  private static final List<String> PARTS =
      List.of(ModelFiles.OWN_ENCODER, ModelFiles.WEIGHTS, ModelFiles.CONFIG);

  private NewFolder() {}

  /** The folder must be absent or empty, or hold only what a killed call left. */
  public static void fill(Path folder, Contents contents) {
    Path draft = folder.resolve(DRAFT);
    boolean existed = Files.exists(folder);
    boolean unfinished = Files.exists(draft) && !Files.exists(folder.resolve(ModelFiles.CONFIG));
    String[] present = folder.toFile().list();
    if (existed
        && (present == null
            || Stream.of(present)
                .anyMatch(name -> !unfinished || !(name.equals(DRAFT) || PARTS.contains(name))))) {
      throw new BadInputException(
          folder + " is already there. Give --output a new or empty folder.");
    }
    Stream.concat(PARTS.stream(), Stream.of(DRAFT))
        .forEach(name -> FileUtils.deleteQuietly(folder.resolve(name).toFile()));
    try {
      Files.createDirectories(draft);
    } catch (IOException e) {
      throw new BadInputException(
          folder + " cannot be written (" + e.getMessage() + "). Choose another --output.", e);
    }
    try {
      contents.writeTo(draft);
      for (String name : PARTS) {
        if (Files.exists(draft.resolve(name))) {
          Files.move(draft.resolve(name), folder.resolve(name));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
      if (!existed) {
        // It goes only if it is empty.
        folder.toFile().delete();
      }
    }
  }
}
