package org.longcoref.input;

import java.util.regex.Pattern;
import org.longcoref.input.Rejection.Reason;

/** Files that consist of characters but not of prose, so that their markup would become words. */
public enum OtherKind {
  RTF("RTF", "rtf", "\\{\\\\rtf"),
  SUBTITLES("a kind of subtitles other than SubRip and WebVTT", "ass|ssa|sbv", "\\[Script Info]"),
  XML("XML", "xml|tei|fb2|svg|rss|ttml", "<\\?xml\\s"),
  MAIL("raw e-mail", "eml|mbox|mht|mhtml", "(Return-Path|Delivered-To|MIME-Version): "),
  TEX("TeX", "tex", "\\\\documentclass"),
  POSTSCRIPT("PostScript", "ps|eps", "%!PS"),
  PAGE_ASSET("a script or style sheet", "js|css", "#!/");

  private final String description;
  private final Pattern extensions;
  private final Pattern start;

  OtherKind(String description, String extensions, String start) {
    this.description = description;
    this.extensions = Pattern.compile(extensions);
    this.start = Pattern.compile(start);
  }

  public static void refuse(String name, String head) throws Rejection {
    String extension = Format.extensionOf(name);
    for (OtherKind kind : values()) {
      if (kind.extensions.matcher(extension).matches()
          || kind.start.matcher(head.stripLeading()).lookingAt()) {
        throw new Rejection(
            Reason.UNSUPPORTED_FORMAT,
            "is %s, which is not read. Save it as plain text, or give --format text to take its markup for words."
                .formatted(kind.description));
      }
    }
  }
}
