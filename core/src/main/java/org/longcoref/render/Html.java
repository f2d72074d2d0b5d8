package org.longcoref.render;

import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.longcoref.bytes.Resources;

/** What the exported pages share: their head, and a way to keep text as text. */
final class Html {
  static final String SCRIPT = Resources.text(Html.class, "reader.js");
  private static final String STYLE = Resources.text(Html.class, "reader.css");

  // The page can load nothing and run only its own script, whatever a document holds.
  private static final String POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-"
          + Base64.getEncoder().encodeToString(DigestUtils.sha256(SCRIPT))
          + "'";

  private Html() {}

  /** A page up to its body. */
  static String head(String title) {
    return """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="%s">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%s</title>
        <style>%s</style>
        """
        .formatted(POLICY, escape(title), STYLE);
  }

  /** Text for an element, or for an attribute in double quotes. */
  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
