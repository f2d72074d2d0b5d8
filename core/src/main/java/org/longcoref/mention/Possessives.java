package org.longcoref.mention;

import java.util.Set;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** GUM's mentions of an owner include the ending, as in "Ann's", and LitBank's do not. */
public final class Possessives {
  private static final Set<String> ENDINGS = Set.of("'s", "’s", "'S", "’S");
  private static final Set<String> PLURAL_ENDINGS = Set.of("'", "’");

  private Possessives() {}

  /** "the mayor" of "the mayor's". After a capital the ending may be part of a name. */
  public static Span offCommonNoun(Document document, Span span) {
    return ends(document, span) && !NameReader.isCapitalised(document.word(span.last() - 1))
        ? new Span(span.first(), span.last() - 1)
        : span;
  }

  public static boolean isEnding(String word) {
    return ENDINGS.contains(word);
  }

  static boolean ends(Document document, Span span) {
    String last = document.word(span.last());
    return span.length() > 1
        && (isEnding(last)
            || (PLURAL_ENDINGS.contains(last) && document.word(span.last() - 1).endsWith("s")));
  }
}
