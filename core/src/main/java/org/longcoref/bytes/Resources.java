package org.longcoref.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** Text files that lie in the jar. */
public final class Resources {
  private Resources() {}

  /** With LF for every line end, as a browser has a script before it hashes it. */
  public static String text(Class<?> beside, String name) {
    try {
      return IOUtils.toString(Objects.requireNonNull(beside.getResource(name), name), UTF_8)
          .replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
