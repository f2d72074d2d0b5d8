package org.longcoref.input;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a file holds its documents. */
public enum Format {
  /** The file is one document. */
  TEXT,
  /** The text that a page shows is one document. */
  HTML,
  /** What is said in SubRip or WebVTT is one document. */
  SUBTITLES,
  /** An object to a line. */
  JSONL,
  /** An array of objects, or objects one after another. */
  JSON,
  CSV,
  TSV,
  PARQUET,
  CONLL,
  CONLLU;

  private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|gzip|bz2|xz|zstd?)$");
  private static final Pattern JSON_START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");
  private static final Pattern HTML_START =
      Pattern.compile(
          "(?is)\\s*+(<\\?xml[^>]*+>\\s*+)?((?><!--.*?-->)\\s*+){0,9}<(!doctype\\s++html|html|head|body)[\\s>]");
  private static final Pattern SUBTITLES_START =
      Pattern.compile("\\s*+(WEBVTT\\s|\\d++\\s++[\\d:,.]{9,12} --> )");
  private static final Pattern CONLLU_START = Pattern.compile("\\s*+# ?(newdoc|sent_id|global\\.)");

  /** The format that a file's name declares, behind any suffix of compression. */
  public static @Nullable Format ofName(String name) {
    String extension = extensionOf(name);
    return switch (extension) {
      case "txt", "text", "md" -> TEXT;
      case "jsonl", "ndjson", "jsonlines" -> JSONL;
      case "json" -> JSON;
      case "srt", "vtt" -> SUBTITLES;
      case "html", "htm", "xhtml" -> HTML;
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "parquet", "parq", "pq" -> PARQUET;
      case "conllu" -> CONLLU;
      // OntoNotes has v4_gold_conll and the like.
      default -> extension.endsWith("conll") ? CONLL : null;
    };
  }

  static String extensionOf(String name) {
    String plain = COMPRESSED.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst("");
    return plain.contains(".") ? plain.substring(plain.lastIndexOf('.') + 1) : "";
  }

  /** Pages and subtitles are often saved under the name of a text. */
  public static Format of(String name, String head) {
    Format named = ofName(name);
    if ((named == null || named == TEXT) && HTML_START.matcher(head).lookingAt()) {
      return HTML;
    }
    if ((named == null || named == TEXT) && SUBTITLES_START.matcher(head).lookingAt()) {
      return SUBTITLES;
    }
    return named != null ? named : ofContent(head);
  }

  /** For a file whose name declares nothing, such as part-00000. */
  private static Format ofContent(String head) {
    if (head.startsWith("PAR1")) {
      return PARQUET;
    }
    if (head.stripLeading().startsWith("#begin document")) {
      return CONLL;
    }
    if (CONLLU_START.matcher(head).lookingAt()) {
      return CONLLU;
    }
    return JSON_START.matcher(head).lookingAt() ? JSON : TEXT;
  }

  public boolean isJson() {
    return this == JSON || this == JSONL;
  }

  public boolean hasColumns() {
    return isJson() || this == CSV || this == TSV || this == PARQUET;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
