package org.longcoref.model.hub;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.longcoref.message.Progress;

/**
 * One file on its way into a partial file, which outlasts a failure so that it can be resumed.
 *
 * @param size -1 if unknown
 * @param sha256 null if unknown
 */
record Download(Snapshot snapshot, String file, long size, @Nullable String sha256, Path partial) {
  private static final int MEGABYTE = 1_000_000;

  long bytesSoFar() {
    return partial.toFile().length();
  }

  /** Makes one attempt to complete the partial file, and gives its checksum. */
  String complete(HubHttp http, PrintWriter messages) throws IOException {
    // What is there can be trusted only if the whole can be checked.
    if (sha256 == null || bytesSoFar() > size) {
      Files.deleteIfExists(partial);
    }
    if (!Files.exists(partial) || bytesSoFar() != size) {
      receive(http.open(snapshot, file, bytesSoFar()), messages);
    }
    if (bytesSoFar() < size) {
      throw new EOFException(
          "the connection closed after " + bytesSoFar() + " of " + size + " bytes");
    }
    String actual = Checksums.sha256(partial);
    if (sha256 != null && !sha256.equalsIgnoreCase(actual)) {
      Files.delete(partial);
      throw new IOException("its SHA-256 is " + actual + " and should be " + sha256);
    }
    return actual;
  }

  private void receive(HubHttp.Body body, PrintWriter messages) throws IOException {
    StandardOpenOption mode =
        body.start() > 0 ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
    long received = body.start();
    try (InputStream in = body.bytes();
        OutputStream out = Files.newOutputStream(partial, StandardOpenOption.CREATE, mode);
        Progress progress =
            new Progress(messages, "MB", received / MEGABYTE, size < 0 ? -1 : size / MEGABYTE)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        received += count;
        if (size >= 0 && received > size) {
          throw new IOException("it is longer than the " + size + " bytes announced");
        }
        out.write(buffer, 0, count);
        progress.show(received / MEGABYTE);
      }
    }
  }
}
