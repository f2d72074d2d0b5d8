package org.longcoref.mention;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** A document's words as a model reads them. */
public final class Wording {
  /** How much a model's training text was tidied; other text must be tidied as much. */
  public enum Style {
    AS_WRITTEN,
    /** One spelling for accents, apostrophes, dashes, brackets and quotation marks. */
    PLAIN,
    /**
     * As plain, and names are also read in phrases as GUM marks them: "Ann's", "the mayor, Ann
     * Hale".
     */
    PLAIN_PHRASES
  }

  /** No word is longer, so what follows is data, and would only cost time. */
  private static final int MAX_CHARACTERS = 64;

  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "—", "--", "…", "...", "``", "\"",
          "''", "\"");

  private final Document document;
  private final Style style;
  private final Quotations quotations;

  public Wording(Document document, Style style) {
    this.document = document;
    this.style = style;
    this.quotations =
        style == Style.AS_WRITTEN ? Quotations.asWritten(document) : Quotations.paired(document);
  }

  public Document document() {
    return document;
  }

  public String form(int word) {
    int begin = document.begin(word);
    int end = document.end(word);
    if (end - begin > MAX_CHARACTERS) {
      end = document.text().offsetByCodePoints(begin, MAX_CHARACTERS / 2);
    }
    String written = document.text().substring(begin, end);
    if (style == Style.AS_WRITTEN) {
      return written;
    }
    if (quotations.opens(word) || quotations.closes(word)) {
      return quotations.opens(word) ? "“" : "”";
    }
    return isPlain(written) ? written : tidy(written);
  }

  List<String> forms(Span span) {
    List<String> forms = new ArrayList<>(span.length());
    for (int word = span.first(); word <= span.last(); word++) {
      forms.add(form(word));
    }
    return forms;
  }

  boolean readsPhrases() {
    return style == Style.PLAIN_PHRASES;
  }

  Quotations quotations() {
    return quotations;
  }

  private static boolean isPlain(String word) {
    for (int at = 0; at < word.length(); at++) {
      char c = word.charAt(at);
      if (c >= 128 || (at == 0 && (c == '-' || c == '`' || c == '\''))) {
        return false;
      }
    }
    return true;
  }

  private static String tidy(String word) {
    String visible = INVISIBLE.matcher(word).replaceAll("");
    return Normalizer.normalize(SPELLINGS.getOrDefault(visible, visible), Normalizer.Form.NFC)
        .replace('’', '\'')
        .replace('‘', '\'')
        .replace('“', '"')
        .replace('”', '"');
  }
}
