package org.longcoref.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbered lines, each with the LF, CRLF or CR that ends it. Each is decoded by itself, because
 * files that were joined or edited by hand mix UTF-8 with Windows-1252.
 */
final class Lines implements Source<Lines.Line> {
  /** A line. One that is over the limit has no text. */
  record Line(long number, String text, boolean tooLong) {}

  private final InputStream bytes;
  private final byte[] buffer = new byte[1 << 14];
  private byte[] line = new byte[1 << 10];
  private int at;
  private int filled;
  private long position;
  private long lastStart = Long.MAX_VALUE;
  private long number;

  Lines(InputStream bytes) {
    this.bytes = bytes;
  }

  /** The lines that begin after {@code start}, where the stream stands, and up to {@code end}. */
  static Lines between(InputStream bytes, long start, long end, long linesBefore)
      throws IOException {
    Lines lines = new Lines(bytes);
    lines.position = start;
    if (start > 0) {
      lines.advance(0);
    }
    lines.lastStart = end;
    lines.number = linesBefore;
    return lines;
  }

  @Override
  public @Nullable Line next() throws IOException {
    long length = advance(Rejection.MAX_BYTES);
    if (length == 0) {
      return null;
    }
    if (length > Rejection.MAX_BYTES) {
      return new Line(++number, "", true);
    }
    String text = Encodings.decode(line, (int) length);
    // Joining files leaves their byte-order marks at the starts of lines.
    return new Line(++number, text.startsWith("\uFEFF") ? text.substring(1) : text, false);
  }

  /** Counts the lines that are left. */
  long skipAll() throws IOException {
    long count = 0;
    while (advance(0) > 0) {
      count++;
    }
    return count;
  }

  /** Passes a line, keeping it if it has at most {@code keep} bytes; gives its length. */
  private long advance(int keep) throws IOException {
    long length = 0;
    boolean ended = position > lastStart;
    while (!ended && hasByte()) {
      int from = at;
      while (at < filled && !ended) {
        ended = buffer[at] == '\n' || buffer[at] == '\r';
        at++;
      }
      length = append(from, length, keep);
      if (buffer[at - 1] == '\r' && hasByte() && buffer[at] == '\n') {
        length = append(at++, length, keep);
      }
    }
    position += length;
    return length;
  }

  private long append(int from, long length, int keep) {
    long longer = length + at - from;
    if (longer <= keep) {
      if (longer > line.length) {
        line = Arrays.copyOf(line, (int) Math.min(keep, longer * 2));
      }
      System.arraycopy(buffer, from, line, (int) length, at - from);
    }
    return longer;
  }

  private boolean hasByte() throws IOException {
    if (at == filled) {
      at = 0;
      filled = bytes.readNBytes(buffer, 0, buffer.length);
    }
    return at < filled;
  }
}
