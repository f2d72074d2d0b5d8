package org.longcoref.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;
import org.longcoref.bytes.Charsets;
import org.longcoref.input.Rejection.Reason;

/**
 * Turns a file's or a slice's bytes into text. Unless --encoding was given, a bad byte is refused.
 */
public final class Decoding {
  /** Gives the bytes from their start, each time that it is asked. */
  public interface Bytes {
    InputStream open() throws IOException;
  }

  private final @Nullable Charset declared;
  private final boolean forgiving;
  private final Bytes all;
  private @Nullable Charset detected;

  Decoding(@Nullable Charset declared, boolean forgiving, Bytes all) {
    this.declared = declared;
    this.forgiving = forgiving;
    this.all = all;
  }

  /** The same choices for some of the bytes. */
  Decoding of(Bytes part) {
    return new Decoding(declared, forgiving, part);
  }

  /** Whether ASCII's line ends can be looked for in the bytes as they are. */
  boolean keepsAscii() {
    return declared == null || declared.equals(UTF_8);
  }

  /** The set that has been taken for granted, unless that is UTF-8. */
  public @Nullable String guess() {
    return detected == null || detected.equals(UTF_8) ? null : detected.name();
  }

  CharsetDecoder decoder() throws IOException {
    return charset().newDecoder().onMalformedInput(action()).onUnmappableCharacter(action());
  }

  /** Detection is a second pass over all the bytes, which a line of ASCII has no need of. */
  String decode(byte[] bytes, int length) throws IOException {
    boolean ascii = keepsAscii();
    for (int at = 0; ascii && at < length; at++) {
      ascii = bytes[at] >= 0;
    }
    try {
      return ascii
          ? new String(bytes, 0, length, ISO_8859_1)
          : decoder().decode(ByteBuffer.wrap(bytes, 0, length)).toString();
    } catch (CharacterCodingException e) {
      throw refusal(charset());
    }
  }

  Charset charset() throws IOException {
    if (declared != null) {
      return declared;
    }
    if (detected == null) {
      detected = Charsets.detect(() -> new UpToDamage(all.open()));
    }
    return detected;
  }

  public static Rejection refusal(Charset charset) {
    return new Rejection(
        Reason.WRONG_ENCODING,
        "is not valid %s text. Name its character set with --encoding.".formatted(charset));
  }

  private CodingErrorAction action() {
    return forgiving ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
  }
}
