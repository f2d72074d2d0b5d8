package org.longcoref.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection.Reason;

/** A file's characters, whatever its compression and encoding. They can be taken once. */
final class Contents implements Closeable {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern BINARY_MAGIC = Pattern.compile("%PDF-|.PNG\\R\u001a|PK\u0003\u0004");

  private final InputStream bytes;
  private final boolean compressed;
  private final @Nullable Charset declared;
  private final Charset likely;
  private final String head;

  private Contents(
      InputStream stream, byte[] start, boolean compressed, @Nullable String encoding) {
    Encodings.Declared found = Encodings.declaredBy(start, encoding);
    int mark = found.markLength();
    this.bytes =
        new SequenceInputStream(new ByteArrayInputStream(start, mark, start.length - mark), stream);
    this.compressed = compressed;
    this.declared = found.charset();
    this.likely = declared != null ? declared : Encodings.utf8OrWindows(start, start.length);
    this.head = new String(start, mark, start.length - mark, likely);
  }

  static Contents of(InputStream stored, @Nullable String encoding) throws IOException {
    byte[] start = stored.readNBytes(HEAD_BYTES);
    InputStream expanded =
        decompress(start, new SequenceInputStream(new ByteArrayInputStream(start), stored));
    return expanded == null
        ? new Contents(stored, start, false, encoding)
        : new Contents(expanded, expanded.readNBytes(HEAD_BYTES), true, encoding);
  }

  /** By content, since browsers unpack a download and keep its name. */
  private static @Nullable InputStream decompress(byte[] start, InputStream all)
      throws IOException {
    if (GzipCompressorInputStream.matches(start, start.length)) {
      return new GzipCompressorInputStream(all, true);
    }
    if (BZip2CompressorInputStream.matches(start, start.length)) {
      return new BZip2CompressorInputStream(new BufferedInputStream(all), true);
    }
    if (XZCompressorInputStream.matches(start, start.length)) {
      return new XZCompressorInputStream(all, true);
    }
    return ZstdUtils.matches(start, start.length) ? new ZstdCompressorInputStream(all) : null;
  }

  /** The first characters, which stay to be read. */
  String head() {
    return head;
  }

  /** Whether {@link #lines} could as well begin anywhere in the stored bytes. */
  boolean isStoredAsRead() {
    return !compressed && (declared == null || declared.equals(UTF_8));
  }

  /** A stray control character is allowed in a text, but not one in every hundred. */
  boolean isBinary() {
    long controls = head.chars().filter(Contents::isControl).count();
    return (controls > 1 && controls * 100 > head.length())
        || BINARY_MAGIC.matcher(head).lookingAt();
  }

  void requireText() throws Rejection {
    if (isBinary()) {
      throw new Rejection(
          Reason.BINARY,
          head.startsWith("PAR1")
              ? "is Parquet, not text. Pass --format parquet."
              : "is a binary file, not text. Unpack it, or save it as text or CSV.");
    }
  }

  String text() throws IOException {
    byte[] all = narrowBytes().readNBytes(Rejection.MAX_BYTES + 1);
    if (all.length > Rejection.MAX_BYTES) {
      throw Rejection.tooLarge();
    }
    return declared != null ? new String(all, UTF_8) : Encodings.decode(all, all.length);
  }

  Lines lines() throws IOException {
    return new Lines(narrowBytes());
  }

  Reader reader() {
    return new InputStreamReader(bytes, likely);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  /** The bytes, in UTF-8 if the encoding is known. */
  @SuppressWarnings("deprecation") // Its builder is not in the commons-io of every Spark 3.5.
  private InputStream narrowBytes() {
    return declared == null || declared.equals(UTF_8)
        ? bytes
        : new ReaderInputStream(reader(), UTF_8);
  }

  /** Less white space, a terminal's escape and the end-of-file mark of DOS. */
  private static boolean isControl(int character) {
    return character < ' '
        && !Character.isWhitespace(character)
        && character != 0x1b
        && character != 0x1a;
  }
}
