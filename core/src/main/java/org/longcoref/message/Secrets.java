package org.longcoref.message;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/** Keeps the credentials in a URL out of what is stored or shown. */
public final class Secrets {
  /** A password may hold slashes and spaces. Digits alone before one of those are a port. */
  private static final Pattern PASSWORD =
      Pattern.compile("(://[^/\\s:@]*+):(?:[^/\\s]*|(?!\\d*+[/\\s)])[^\\r\\n@]{1,200})@");

  private static final Pattern TOKEN_AS_USER = Pattern.compile("(?i)(https?://)[^/\\s:@]++@");
  private static final Pattern QUERY =
      Pattern.compile("(://[^\\s?]{1,2000}+\\?)[\\w-]++=[^\\s\"]*+");

  private Secrets() {}

  /** Any text, with *** for each URL's password or token, and for its query, which may sign it. */
  public static String hide(String text) {
    if (!text.contains("://")) {
      return text;
    }
    String hidden = PASSWORD.matcher(text).replaceAll("$1:***@");
    hidden = TOKEN_AS_USER.matcher(hidden).replaceAll("$1***@");
    return QUERY.matcher(hidden).replaceAll("$1***");
  }

  /** For messages, into which a library's exception may bring a URL. */
  public static PrintWriter hiddenFrom(PrintWriter messages) {
    return new PrintWriter(messages, true) {
      @Override
      public void write(String text, int from, int length) {
        messages.write(hide(text.substring(from, from + length)));
      }
    };
  }
}
