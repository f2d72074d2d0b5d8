package org.longcoref.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** Tells apart the encodings in which English is saved: UTF-8, UTF-16 and Windows-1252. */
final class Encodings {
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  /** UTF-32LE comes before UTF-16LE, whose mark begins its own. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  private Encodings() {}

  /** An encoding that holds for a whole file; null if it is UTF-8 or Windows-1252. */
  record Declared(@Nullable Charset charset, int markLength) {}

  static Declared declaredBy(byte[] start, @Nullable String given) {
    for (ByteOrderMark mark : MARKS) {
      int length = mark.length();
      if (start.length >= length && Arrays.equals(start, 0, length, mark.getBytes(), 0, length)) {
        return new Declared(Charset.forName(mark.getCharsetName()), length);
      }
    }
    return new Declared(given != null ? Charset.forName(given) : unmarkedUtf16(start), 0);
  }

  static String decode(byte[] bytes, int length) {
    String text = new String(bytes, 0, length, UTF_8);
    return isMostlyInvalid(text, bytes, length) ? new String(bytes, 0, length, WINDOWS) : text;
  }

  static Charset utf8OrWindows(byte[] bytes, int length) {
    // The sample may end in the middle of a character.
    int whole = length;
    while (whole > 0 && length - whole < 3 && bytes[whole - 1] < 0) {
      whole--;
    }
    return isMostlyInvalid(new String(bytes, 0, whole, UTF_8), bytes, whole) ? WINDOWS : UTF_8;
  }

  /** In UTF-16, every other byte of English is zero. */
  private static @Nullable Charset unmarkedUtf16(byte[] start) {
    int[] zeros = new int[2];
    for (int at = 0; at < start.length; at++) {
      zeros[at % 2] += start[at] == 0 ? 1 : 0;
    }
    int most = Math.max(zeros[0], zeros[1]);
    if (most * 4 <= start.length || Math.min(zeros[0], zeros[1]) * 4 > most) {
      return null;
    }
    return zeros[0] > zeros[1] ? UTF_16BE : UTF_16LE;
  }

  /**
   * Windows-1252 is hardly ever valid UTF-8 by chance, while a damaged byte or two should not turn
   * every accent of a UTF-8 text into nonsense.
   */
  private static boolean isMostlyInvalid(String asUtf8, byte[] bytes, int length) {
    if (asUtf8.indexOf('\uFFFD') < 0) {
      return false;
    }
    long replaced = asUtf8.chars().filter(character -> character == '\uFFFD').count();
    long beyondAscii = asUtf8.chars().filter(character -> character > 0x7f).count();
    // Scraped text often holds the replacement character itself, validly encoded.
    for (int at = 0; at + 2 < length; at++) {
      if (bytes[at] == (byte) 0xef
          && bytes[at + 1] == (byte) 0xbf
          && bytes[at + 2] == (byte) 0xbd) {
        replaced--;
      }
    }
    return replaced * 2 > beyondAscii;
  }
}
