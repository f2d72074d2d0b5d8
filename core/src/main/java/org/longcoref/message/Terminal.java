package org.longcoref.message;

import java.util.regex.Pattern;

/** Text for the screen. */
public final class Terminal {
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

  private Terminal() {}

  /** Java can test only standard input and output, so the launcher says what standard error is. */
  static boolean isStandardError() {
    return Boolean.getBoolean("longcoref.terminal");
  }

  /** A document must not be able to move the cursor or recolour the screen. */
  public static String safe(String text) {
    return CONTROLS.matcher(text).replaceAll(" ");
  }

  /** A user's text on one safe line, of at most so many characters. */
  public static String shortened(String text, int width) {
    String line = Spacing.oneLine(safe(text));
    return line.codePointCount(0, line.length()) <= width
        ? line
        : line.substring(0, line.offsetByCodePoints(0, width - 3)) + "...";
  }
}
