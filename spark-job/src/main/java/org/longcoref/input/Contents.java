package org.longcoref.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Decoding.Bytes;
import org.longcoref.input.Rejection.Reason;

/** A file's characters, whatever its compression and encoding. They can be taken once. */
public final class Contents implements Closeable {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern BINARY_MAGIC =
      Pattern.compile("%PDF-|.PNG\\R\u001a|PK\u0003\u0004|ARROW1\0|(?s).{100,256}\0ustar");

  private final InputStream stored;
  private final InputStream bytes;
  private final boolean compressed;
  private final byte[] start;
  private final String head;
  private Decoding decoding;

  /** A byte-order mark overrides {@code encoding}. */
  @SuppressWarnings("deprecation") // Its builder is not in the commons-io of every Spark 3.5.
  public Contents(InputStream stored, Bytes again, @Nullable String encoding) throws IOException {
    this.stored = Compression.unpack(stored);
    this.compressed = Compression.isPacked(this.stored);
    UpToDamage first = new UpToDamage(this.stored);
    BOMInputStream marked =
        new BOMInputStream(
            new ByteArrayInputStream(first.readNBytes(HEAD_BYTES)),
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE);
    String named = marked.hasBOM() ? marked.getBOMCharsetName() : encoding;
    Charset declared = named == null ? null : Charset.forName(named);
    this.start = marked.readAllBytes();
    this.bytes = new SequenceInputStream(new ByteArrayInputStream(start), first.rest());
    this.head = new String(start, declared == null ? UTF_8 : declared);
    this.decoding =
        new Decoding(declared, encoding != null, () -> Compression.unpack(again.open()));
  }

  /** The first characters, which stay to be read. Only those of ASCII are sure to be right. */
  public String head() {
    return head;
  }

  /** The first characters, in the set of the whole file. */
  public String decodedHead() throws IOException {
    return head.indexOf('\uFFFD') < 0 ? head : new String(start, decoding.charset());
  }

  public Decoding decoding() {
    return decoding;
  }

  /** Whether {@link #lines} could as well begin anywhere in the stored bytes. */
  public boolean isStoredAsRead() {
    return !compressed && decoding.keepsAscii();
  }

  /** A stray control character is allowed in a text, but not one in every hundred. */
  public boolean isBinary() {
    long controls = head.chars().filter(Contents::isControl).count();
    return (controls > 1 && controls * 100 > head.length())
        || BINARY_MAGIC.matcher(head).lookingAt();
  }

  /** A container of long texts has few control characters, but has some in its own header. */
  public void requireTextUnderUnknownName() throws Rejection {
    if (head.indexOf('\0') >= 0 || head.chars().limit(16).anyMatch(Contents::isControl)) {
      throw binary();
    }
  }

  public void requireText() throws Rejection {
    if (isBinary()) {
      throw binary();
    }
  }

  private Rejection binary() {
    return new Rejection(
        Reason.BINARY,
        head.startsWith("PAR1")
            ? "is Parquet, not text. Pass --format parquet."
            : "is a binary file, not text. Unpack it, or save it as text or CSV. UTF-16 with no byte-order mark needs --encoding.");
  }

  public String text() throws IOException {
    byte[] all = bytes.readNBytes(Rejection.MAX_BYTES + 1);
    if (all.length > Rejection.MAX_BYTES) {
      throw Rejection.tooLarge();
    }
    decoding = decoding.of(() -> new ByteArrayInputStream(all));
    return decoding.decode(all, all.length);
  }

  @SuppressWarnings("deprecation") // As above.
  public Lines lines() throws IOException {
    return decoding.keepsAscii()
        ? new Lines(bytes, decoding, 0)
        : new Lines(
            new ReaderInputStream(reader(), UTF_8),
            new Decoding(UTF_8, true, InputStream::nullInputStream),
            0);
  }

  /** The lines of a part of the stored bytes, in place of all. */
  public Lines linesOf(InputStream part, Bytes again, long linesBefore) {
    decoding = decoding.of(again);
    return new Lines(part, decoding, linesBefore);
  }

  public Reader reader() throws IOException {
    Charset charset = decoding.charset();
    return new ProxyReader(new InputStreamReader(bytes, decoding.decoder())) {
      @Override
      protected void handleIOException(IOException failure) throws IOException {
        throw failure instanceof CharacterCodingException ? Decoding.refusal(charset) : failure;
      }
    };
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  /** Less white space, a terminal's escape and the end-of-file mark of DOS. */
  private static boolean isControl(int character) {
    return character < ' '
        && !Character.isWhitespace(character)
        && character != 0x1b
        && character != 0x1a;
  }
}
