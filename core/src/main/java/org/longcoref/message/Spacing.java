package org.longcoref.message;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Keeps a user's text from breaking the lines and columns of a format. */
public final class Spacing {
  private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");
  private static final Pattern UNFIT_IN_ID =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]|\\A\\p{Z}|\\p{Z}\\z");

  private Spacing() {}

  public static String oneLine(String text) {
    return SPACES.matcher(text).replaceAll(" ").strip();
  }

  public static String oneWord(String text) {
    return SPACES.matcher(text).replaceAll("_");
  }

  /** Percent-encodes what a line cannot hold, so that different ids stay different. */
  public static String idOnOneLine(String id) {
    return UNFIT_IN_ID
        .matcher(id)
        .replaceAll(
            unfit -> URLEncoder.encode(unfit.group(), StandardCharsets.UTF_8).replace("+", "%20"));
  }
}
