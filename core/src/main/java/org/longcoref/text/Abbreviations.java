package org.longcoref.text;

import java.util.Locale;
import java.util.Set;

/** Tells an abbreviation's full stop from a sentence's, by the words on either side. */
final class Abbreviations {
  /** These lead into what follows, so they never end a sentence. */
  private static final Set<String> LEADING =
      WordList.of("mr mrs ms mx messrs mme mlle e.g i.e cf viz vs v");

  private static final Set<String> TITLES =
      WordList.of(
          """
          dr drs prof rev revd hon st mt ft capt cpt col gen lt lieut maj sgt cpl pvt adm cmdr
          gov sen rep pres supt insp fr msgr jr sr esq bros co corp inc ltd dept univ ave blvd rd
          wm geo chas thos jas jno calif fla
          """);

  private static final Set<String> COMMON = WordList.of("etc al approx esp ibid lb lbs oz ft");

  /** Also words or names, and so abbreviations only before a number. */
  private static final Set<String> NUMBERED =
      WordList.of(
          """
          no nos vol vols fig figs p pp ch chap sec art eq op ca c b d tel ext est
          jan feb mar apr jun jul aug sep sept oct nov dec
          """);

  /** Words that have a capital only at the start of a sentence. */
  private static final Set<String> OPENERS =
      WordList.of(
          """
          A An The This That These Those There Here He She It They We You His Her Its Their Our My
          Your But And Or So Yet Then Now When While Where What Who Why How If As At In On For From
          With By To Of After Before Although Though However Because Since Some Many Most All Each
          Both One No Not Yes Oh Well Later Today Meanwhile During Despite According
          """);

  private Abbreviations() {}

  /**
   * Whether the full stop after a word is part of it.
   *
   * @param next the following word, with its own full stop if it is an initial; "" at the end
   */
  static boolean keepsFullStop(String previous, String word, String next) {
    String lower = word.toLowerCase(Locale.ROOT);
    boolean hasCapital = Character.isUpperCase(word.codePointAt(0));
    if (hasCapital && Characters.letterCount(word, 0, word.length()) == 1) {
      boolean inName = isAbbreviation(previous) || next.endsWith(".");
      return (inName || !word.equals("I")) && !next.isEmpty() && !isOpener(next);
    }
    return LEADING.contains(lower)
        || COMMON.contains(lower)
        || (hasCapital && TITLES.contains(lower))
        || (NUMBERED.contains(lower) && !next.isEmpty() && Character.isDigit(next.charAt(0)))
        || isDotted(word);
  }

  /** Whether an abbreviation's full stop ends the sentence as well. */
  static boolean endsSentence(String abbreviation, String next) {
    String bare = abbreviation.substring(0, abbreviation.length() - 1).toLowerCase(Locale.ROOT);
    return !LEADING.contains(bare) && isOpener(next);
  }

  static boolean isOpener(String word) {
    return OPENERS.contains(word);
  }

  private static boolean isAbbreviation(String word) {
    return word.endsWith(".") && Characters.isWordPart(word.codePointAt(0));
  }

  /** U.S, p.m and Ph.D, but not example.org or 3.5. */
  private static boolean isDotted(String word) {
    if (word.indexOf('.') < 0) {
      return false;
    }
    int letters = 0;
    for (int at = 0; at < word.length(); at++) {
      char c = word.charAt(at);
      letters = c == '.' ? 0 : letters + (Characters.isCombining(c) ? 0 : 1);
      if (letters > 2 || Character.isDigit(c)) {
        return false;
      }
    }
    return true;
  }
}
