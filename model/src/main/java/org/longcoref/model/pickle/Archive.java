package org.longcoref.model.pickle;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The file that torch.save writes: a pickle, and the storages that it refers to. None is held open.
 */
sealed interface Archive permits ZipArchive, LegacyArchive {
  static Archive open(Path file) throws IOException {
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = new String(in.readNBytes(32), StandardCharsets.ISO_8859_1);
    }
    if (start.startsWith("PK")) {
      return new ZipArchive(file);
    }
    if (start.contains(LegacyArchive.MAGIC)) {
      return new LegacyArchive(file);
    }
    throw new MalformedException(
        start.startsWith("version https://git-lfs")
            ? "it is only a Git LFS pointer to one"
            : "it does not begin as one");
  }

  Object readPickle() throws IOException;

  float[] read(Storage storage) throws IOException;
}
