package org.longcoref.message;

import java.util.Locale;

/** A number with its noun, for messages and pages. */
public final class Plural {
  private Plural() {}

  public static String count(long number, String one, String several) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : several);
  }
}
