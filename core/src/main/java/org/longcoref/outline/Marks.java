package org.longcoref.outline;

import java.util.Locale;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Reads single words as quotation marks and punctuation. */
public record Marks(Document document) {
  enum Kind {
    NONE,
    SINGLE,
    DOUBLE,
    ANGLE
  }

  enum Side {
    OPENS,
    CLOSES,
    EITHER
  }

  Kind kindOf(int word) {
    int begin = document.begin(word);
    if (document.end(word) - begin == 2) {
      return document.text().startsWith("``", begin) || document.text().startsWith("''", begin)
          ? Kind.DOUBLE
          : Kind.NONE;
    }
    return document.end(word) - begin > 1
        ? Kind.NONE
        : switch (first(word)) {
          case '"', '“', '”', '„', '「', '」' -> Kind.DOUBLE;
          case '\'', '‘', '’', '`', '‚', '‹', '›' -> Kind.SINGLE;
          case '«', '»' -> Kind.ANGLE;
          default -> Kind.NONE;
        };
  }

  /**
   * Spaces say more than a mark's curl, which differs between languages and which editors get
   * wrong.
   */
  Side sideOf(int word, Span paragraph) {
    if (word == paragraph.first() || word == paragraph.last()) {
      return word == paragraph.first() ? Side.OPENS : Side.CLOSES;
    }
    boolean left = document.end(word - 1) == document.begin(word);
    boolean right = document.end(word) == document.begin(word + 1);
    if (left != right) {
      return left
              || (",.;:)".indexOf(first(word + 1)) >= 0
                  && !document.word(word + 1).startsWith(".."))
          ? Side.CLOSES
          : Side.OPENS;
    }
    if (left
        && (isWord(word - 1) || ",.;:)?!".indexOf(first(word + 1)) >= 0)
        && !isWord(word + 1)) {
      return Side.CLOSES;
    }
    return "“‘`„«「".indexOf(first(word)) >= 0
        ? Side.OPENS
        : "”’»」".indexOf(first(word)) >= 0 ? Side.CLOSES : Side.EITHER;
  }

  public boolean isMark(int word) {
    return kindOf(word) != Kind.NONE;
  }

  public boolean isWord(int word) {
    return Character.isLetterOrDigit(last(word)) || Character.isLetter(first(word));
  }

  public boolean isDash(int word) {
    return "—―–".indexOf(first(word)) >= 0
        || document.text().startsWith("--", document.begin(word));
  }

  /** A stop, a comma, a dash or the like. */
  public boolean isPause(int word) {
    return ",.;:!?…".indexOf(first(word)) >= 0 || isDash(word);
  }

  public boolean isCapitalised(int word) {
    return Character.isUpperCase(first(word));
  }

  public char first(int word) {
    return document.text().charAt(document.begin(word));
  }

  public char last(int word) {
    return document.text().charAt(document.end(word) - 1);
  }

  /** In lower case; empty outside the document. */
  public String lower(int word) {
    return word < 0
            || word >= document.wordCount()
            || document.end(word) - document.begin(word) > 40
        ? ""
        : document.word(word).toLowerCase(Locale.ROOT);
  }
}
