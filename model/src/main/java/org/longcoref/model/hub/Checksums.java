package org.longcoref.model.hub;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * SHA-256 in lower-case hexadecimal. A large file's is noted down with its size, time and inode, so
 * that a start does not read half a gigabyte only to learn that nothing has changed.
 */
public final class Checksums {
  private static final long WORTH_NOTING_BYTES = 4 << 20;

  private final Path notes;

  Checksums(Path notes) {
    this.notes = notes;
  }

  /** Reads the whole file. */
  public static String sha256(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(bytes);
    }
  }

  /** A file's checksum, from the notes if the file has not changed since. */
  public String of(Path file) {
    try {
      if (Files.size(file) < WORTH_NOTING_BYTES) {
        return sha256(file);
      }
      String stamp = stamp(file);
      Path note = noteOn(file);
      String noted =
          Files.isReadable(note) ? Files.readString(note, StandardCharsets.ISO_8859_1) : "";
      if (noted.startsWith(stamp) && noted.length() == stamp.length() + 64) {
        return noted.substring(stamp.length());
      }
      String checksum = sha256(file);
      write(note, stamp + checksum);
      return checksum;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the file is there and has this checksum. */
  public boolean matches(Path file, String sha256) {
    return Files.isRegularFile(file) && of(file).equalsIgnoreCase(sha256);
  }

  /** Drops any note, so that the file is read again. */
  public void forget(Path file) {
    try {
      Files.deleteIfExists(noteOn(file));
    } catch (IOException readOnlyCache) {
      // Whoever could write the note has checked the file.
    }
  }

  /** Notes a checksum that has just been computed. */
  void note(Path file, String sha256) throws IOException {
    if (Files.size(file) >= WORTH_NOTING_BYTES) {
      write(noteOn(file), stamp(file) + sha256);
    }
  }

  private Path noteOn(Path file) throws IOException {
    return notes.resolve(DigestUtils.sha256Hex(file.toRealPath().toString()));
  }

  private static String stamp(Path file) throws IOException {
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    return now.size() + " " + now.lastModifiedTime() + " " + now.fileKey() + "\n";
  }

  private static void write(Path note, String text) {
    try {
      AtomicFiles.create(note, draft -> Files.writeString(draft, text));
    } catch (IOException readOnlyCache) {
      // Without the note, the next start only takes longer.
    }
  }
}
