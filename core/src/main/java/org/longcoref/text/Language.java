package org.longcoref.text;

import java.lang.Character.UnicodeScript;
import java.util.Locale;
import java.util.Set;

/** Notices text that the English models cannot be expected to resolve. */
public final class Language {
  private static final Set<String> ENGLISH =
      WordList.of(
          """
          the of and that it with his her he she they you for not this but from had have has were
          are be been by at or which who what would there their them him we our your its is was
          to in on as if when can could about out up how why
          """);

  /**
   * Frequent in French, Spanish, Portuguese, Italian, German, Dutch or Swedish, and not English.
   */
  private static final Set<String> FOREIGN =
      WordList.of(
          """
          le la les des du de et est une un elle il dans pour que qui pas sur avec je vous au
          el los las y en por con una su se es del ella para não uma os um ele ela em di che è
          della gli sono der das und ist nicht ein eine sie er mit zu dem ich sich auf im het een
          niet zij hij ik och att det är som på
          """);

  private static final int SAMPLE = 2_000;
  private static final int LETTERS_PER_WORD = 40;

  private Language() {}

  /** True only on clear evidence: short texts, lists of names and mixed texts count as English. */
  public static boolean isPlainlyNotEnglish(Document document) {
    int latinLetters = 0;
    int otherLetters = 0;
    int lowerCase = 0;
    int accented = 0;
    int english = 0;
    int foreign = 0;
    int step = Math.max(1, document.wordCount() / SAMPLE);
    for (int word = 0; word < document.wordCount(); word += step) {
      int begin = document.begin(word);
      String form =
          document.text().substring(begin, Math.min(document.end(word), begin + LETTERS_PER_WORD));
      for (int letter : form.codePoints().filter(Character::isLetter).toArray()) {
        if (UnicodeScript.of(letter) == UnicodeScript.LATIN) {
          latinLetters++;
        } else {
          otherLetters++;
        }
      }
      english += ENGLISH.contains(form.toLowerCase(Locale.ROOT)) ? 1 : 0;
      if (!form.isEmpty() && Character.isLowerCase(form.codePointAt(0))) {
        lowerCase++;
        foreign += FOREIGN.contains(form) ? 1 : 0;
        accented += form.chars().anyMatch(c -> c > 0x7F) ? 1 : 0;
      }
    }
    boolean otherScript = otherLetters >= 8 && otherLetters > 2 * latinLetters;
    // In a list of names, particles such as "de la" are nearly all of the lower-case words.
    boolean otherGrammar =
        foreign >= 3
            && foreign > 3 * english
            && 6 * foreign >= lowerCase
            && foreign < 0.75 * lowerCase;
    boolean noEnglishGrammar = lowerCase >= (accented >= 4 ? 10 : 60) && 16 * english < lowerCase;
    return otherScript || otherGrammar || noEnglishGrammar;
  }
}
