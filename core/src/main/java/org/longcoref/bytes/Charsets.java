package org.longcoref.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.function.IOSupplier;
import org.longcoref.BadInputException;
import org.mozilla.universalchardet.UniversalDetector;

/** The character set of bytes that do not come with one. */
public final class Charsets {
  /** Characters beyond ASCII. */
  private static final int PROOF_OF_UTF_8 = 100;

  private Charsets() {}

  /**
   * Give it all the bytes that will be decoded: a file's head may be plain ASCII. Valid UTF-8 never
   * goes to the detector, which takes English with Spanish names for Chinese.
   */
  public static Charset detect(IOSupplier<InputStream> bytes) throws IOException {
    try (Reader text = new InputStreamReader(bytes.get(), UTF_8.newDecoder())) {
      char[] some = new char[1 << 13];
      long beyondAscii = 0;
      for (int count; beyondAscii < PROOF_OF_UTF_8 && (count = text.read(some)) >= 0; ) {
        beyondAscii += CharBuffer.wrap(some, 0, count).chars().filter(c -> c > 0x7F).count();
      }
      return UTF_8;
    } catch (CharacterCodingException e) {
      try (InputStream again = bytes.get()) {
        return guess(again);
      }
    }
  }

  private static Charset guess(InputStream bytes) throws IOException {
    String name = UniversalDetector.detectCharset(bytes);
    return name == null || name.equals("US-ASCII") || !Charset.isSupported(name)
        ? UTF_8
        : Charset.forName(name);
  }

  /** A whole local file, for the commands that have no --encoding. */
  public static String decode(byte[] bytes, String source) throws IOException {
    Charset charset = detect(() -> new ByteArrayInputStream(bytes));
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new BadInputException(
          "%s is not valid %s text. Save it as UTF-8.".formatted(source, charset), e);
    }
  }
}
