package org.longcoref.text;

import java.util.List;
import java.util.Locale;

/** Parts contractions as the Penn Treebank does: ca|n't, Tom|'s, can|not, gon|na, 't|is. */
final class Clitics {
  private static final List<String> ENDINGS =
      List.of("'s", "n't", "'m", "'d", "'ll", "'re", "'ve", "'em");
  private static final List<String> FUSED = List.of("cannot", "gonna", "wanna", "gotta");
  private static final int FUSED_STEM = 3;
  private static final int MOST_ENDINGS = 3;

  private Clitics() {}

  /** Adds a word, as several if it is a contraction. */
  static void addParts(Words words, int begin, int end) {
    if (isFused(words.text(), begin, end)) {
      words.add(begin, begin + FUSED_STEM);
      words.add(begin + FUSED_STEM, end);
    } else {
      addParts(words, begin, end, MOST_ENDINGS);
    }
  }

  /** How many of the letters after an opening apostrophe belong to it. */
  static int elidedLength(String letters) {
    return switch (letters.toLowerCase(Locale.ROOT)) {
      case "tis", "twas", "twere", "twill", "twould" -> 1;
      case "s", "m", "d", "ll", "re", "ve", "t", "n", "em", "til", "cause" -> letters.length();
      default -> 0;
    };
  }

  private static void addParts(Words words, int begin, int end, int endingsLeft) {
    int stemEnd = endingsLeft == 0 ? end : end - endingLength(words.text(), begin, end);
    if (stemEnd == end) {
      words.add(begin, end);
    } else {
      addParts(words, begin, stemEnd, endingsLeft - 1);
      words.add(stemEnd, end);
    }
  }

  private static int endingLength(String text, int begin, int end) {
    for (String ending : ENDINGS) {
      if (end - ending.length() > begin && matches(text, end - ending.length(), ending)) {
        return ending.length();
      }
    }
    return 0;
  }

  private static boolean isFused(String text, int begin, int end) {
    for (String fused : FUSED) {
      if (end - begin == fused.length() && matches(text, begin, fused)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String text, int at, String form) {
    for (int i = 0; i < form.length(); i++) {
      char c = text.charAt(at + i);
      if (form.charAt(i) != (Characters.isApostrophe(c) ? '\'' : Character.toLowerCase(c))) {
        return false;
      }
    }
    return true;
  }
}
