package org.longcoref.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.longcoref.BadInputException;
import org.mozilla.universalchardet.UniversalDetector;

/** The character set of bytes that do not come with one. */
public final class Charsets {
  private Charsets() {}

  /** Give it all the bytes that will be decoded: a file's head may be plain ASCII. */
  public static Charset detect(InputStream bytes) throws IOException {
    String name = UniversalDetector.detectCharset(bytes);
    return name == null || name.equals("US-ASCII") || !Charset.isSupported(name)
        ? UTF_8
        : Charset.forName(name);
  }

  /** A whole local file, for the commands that have no --encoding. */
  public static String decode(byte[] bytes, String source) throws IOException {
    Charset charset = detect(new ByteArrayInputStream(bytes));
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new BadInputException(
          "%s is not valid %s text. Save it as UTF-8.".formatted(source, charset), e);
    }
  }
}
