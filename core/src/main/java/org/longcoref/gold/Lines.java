package org.longcoref.gold;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Terminal;

/** A file's lines, counted so that a complaint can say where. */
final class Lines {
  static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final int LONGEST_QUOTE = 60;

  private final BufferedReader reader;
  private final String source;
  private int number;

  Lines(BufferedReader reader, String source) {
    this.reader = reader;
    this.source = source;
  }

  /** The next line, or null at the end. */
  @Nullable String next() {
    try {
      String line = reader.readLine();
      if (line == null) {
        return null;
      }
      number++;
      // On any line, since files that each have one are often concatenated.
      return line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;

    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int number() {
    return number;
  }

  /** The last part of the source's path, for documents that do not name themselves. */
  String fileName() {
    return source.substring(source.lastIndexOf('/') + 1);
  }

  BadInputException malformed(String cause) {
    return malformed(number, cause);
  }

  BadInputException malformed(int line, String cause) {
    return new MalformedLineException(source, line, cause);
  }

  /** Part of the input for a message: short, and harmless to a terminal. */
  static String quote(String text) {
    return '"' + Terminal.shortened(text, LONGEST_QUOTE) + '"';
  }
}
