package org.longcoref.job;

import java.util.regex.Pattern;

/** Text for the screen. */
final class Terminal {
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

  private Terminal() {}

  /** Java can test only standard input and output, so the launcher says what standard error is. */
  static boolean isStandardError() {
    return Boolean.getBoolean("longcoref.terminal");
  }

  /** A document must not be able to move the cursor or recolour the screen. */
  static String safe(String text) {
    return CONTROLS.matcher(text).replaceAll(" ");
  }
}
