package org.longcoref.render;

import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.longcoref.bytes.Resources;

/** What the exported pages share: their head, and a way to keep text as text. */
final class Html {
  static final String READER_SCRIPT = Resources.text(Html.class, "reader.js");
  static final String INDEX_SCRIPT = Resources.text(Html.class, "index.js");
  private static final String STYLE = Resources.text(Html.class, "reader.css");

  private Html() {}

  /**
   * A page up to its body. It can load nothing and run only that script, whatever a document holds.
   */
  static String head(String title, String script) {
    String policy =
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-"
            + Base64.getEncoder().encodeToString(DigestUtils.sha256(script))
            + "'";
    return """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="%s">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%s</title>
        <style>%s</style>
        """
        .formatted(policy, escape(title), STYLE);
  }

  /** Text for an element, or for an attribute in double quotes. */
  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
