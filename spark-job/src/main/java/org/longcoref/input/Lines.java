package org.longcoref.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Numbered lines, each with the LF, CRLF or CR that ends it. A bad one costs only itself. */
public final class Lines implements Source<Lines.Line> {
  /**
   * A line. Of one that cannot be decoded only the ASCII is right, and one over the limit has no
   * text.
   */
  public record Line(long number, String text, @Nullable Rejection fault) {}

  private final InputStream bytes;
  private final Decoding decoding;
  private final byte[] buffer = new byte[1 << 14];
  private byte[] line = new byte[1 << 10];
  private int at;
  private int filled;
  private long number;

  Lines(InputStream bytes, Decoding decoding, long linesBefore) {
    this.bytes = bytes;
    this.decoding = decoding;
    this.number = linesBefore;
  }

  /** The bytes of the lines that begin after {@code start}, and up to {@code end}. */
  @SuppressWarnings("deprecation") // Its builder is not in the commons-io of every Spark 3.5.
  public static InputStream between(SeekableInputStream file, long start, long end)
      throws IOException {
    long from = start == 0 ? 0 : endOfLineAt(file, start);
    long to = endOfLineAt(file, end);
    file.seek(from);
    return new BoundedInputStream(file, to - from);
  }

  private static long endOfLineAt(SeekableInputStream file, long position) throws IOException {
    file.seek(position);
    return position
        + new Lines(file, new Decoding(UTF_8, true, InputStream::nullInputStream), 0).advance(0);
  }

  @Override
  public @Nullable Line next() throws IOException {
    long length = advance(Rejection.MAX_BYTES);
    if (length == 0) {
      return null;
    }
    if (length > Rejection.MAX_BYTES) {
      return new Line(++number, "", Rejection.tooLarge());
    }
    try {
      String text = decoding.decode(line, (int) length);
      // Joining files leaves their byte-order marks at the starts of lines.
      return new Line(++number, text.startsWith("\uFEFF") ? text.substring(1) : text, null);
    } catch (Rejection e) {
      return new Line(++number, new String(line, 0, (int) length, UTF_8), e);
    }
  }

  /** Counts the lines that are left. */
  public long skipAll() throws IOException {
    long count = 0;
    while (advance(0) > 0) {
      count++;
    }
    return count;
  }

  /** Passes a line, keeping it if it has at most {@code keep} bytes; gives its length. */
  private long advance(int keep) throws IOException {
    long length = 0;
    boolean ended = false;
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
      filled = Math.max(0, bytes.read(buffer));
    }
    return at < filled;
  }
}
