package org.longcoref.text;

/** The classes of character that splitting tells apart. Curly and straight marks share a class. */
final class Characters {
  static final char ZERO_WIDTH_JOINER = 0x200D;
  static final char PARAGRAPH_SEPARATOR = 0x2029;
  private static final char ZERO_WIDTH_SPACE = 0x200B;
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final char NEXT_LINE = 0x85;
  private static final char LINE_SEPARATOR = 0x2028;

  private Characters() {}

  static boolean isSpace(int c) {
    return c <= ' '
        || (c >= 0x7F
            && (Character.isSpaceChar(c)
                || Character.isISOControl(c)
                || c == ZERO_WIDTH_SPACE
                || c == BYTE_ORDER_MARK));
  }

  static boolean isLineEnd(int c) {
    return (c >= '\n' && c <= '\r')
        || c == NEXT_LINE
        || c == LINE_SEPARATOR
        || c == PARAGRAPH_SEPARATOR;
  }

  /** Soft hyphens, joiners and direction marks, which neither make a word nor end one. */
  static boolean isInvisible(int c) {
    return c > 0x7F && Character.getType(c) == Character.FORMAT && !isSpace(c);
  }

  /** Accents and variation selectors, which belong to the character before them. */
  static boolean isCombining(int c) {
    if (c < 0x300) {
      return false;
    }
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.ENCLOSING_MARK;
  }

  static boolean isWordPart(int c) {
    return Character.isLetterOrDigit(c) && c != 'ʼ';
  }

  static boolean isApostrophe(int c) {
    return c == '\'' || c == '’' || c == '‘' || c == 'ʼ' || c == '´' || c == '`';
  }

  static boolean isDoubleQuote(int c) {
    return c == '"' || c == '“' || c == '”' || c == '„' || c == '«' || c == '»';
  }

  static boolean isHyphen(int c) {
    return c == '-' || c == '‐' || c == '‑';
  }

  /** Marks that can end a sentence. */
  static boolean isStop(int c) {
    return c == '.' || c == '?' || c == '!' || c == '…' || c == '。' || c == '？' || c == '！';
  }

  /** How many letters and digits a stretch has, so that a decomposed accent does not count. */
  static int letterCount(String text, int from, int to) {
    int letters = 0;
    for (int at = from; at < to; at++) {
      letters += isWordPart(text.codePointAt(at)) ? 1 : 0;
    }
    return letters;
  }
}
