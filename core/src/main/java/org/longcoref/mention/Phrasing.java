package org.longcoref.mention;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.WordList;

/**
 * What the first words of a mention show.
 *
 * @param head a hash of the word that it is about, such as the "man" of "a man in a hat"
 * @param acronym the letters of "the WHO", or null
 * @param initials the letters by which "the World Health Organization" may go, or null
 */
public record Phrasing(
    Opening opening, int head, @Nullable String acronym, @Nullable String initials) {
  /** Weights depend on the order. */
  public enum Opening {
    BARE,
    DEFINITE,
    INDEFINITE,
    DEMONSTRATIVE,
    POSSESSIVE
  }

  private static final Set<String> INDEFINITE =
      WordList.of("a an another any some no every each one many several few other");
  private static final Set<String> DEMONSTRATIVE = WordList.of("this that these those");
  private static final Set<String> POSSESSIVE = WordList.of("my your his her its our their");
  private static final Set<String> AFTER_HEAD =
      WordList.of(
          ", ( -- : of in at on to from for with by about near like as who whom whose which that where when");
  private static final Set<String> WITHOUT_INITIAL = WordList.of("of for and the on in to & - 's");
  private static final Pattern ACRONYM = Pattern.compile("\\p{Lu}{2,8}|(?:\\p{Lu}\\.){2,8}");

  static Phrasing of(List<String> words) {
    String first = words.get(0).toLowerCase(Locale.ROOT);
    Opening opening =
        first.equals("the")
            ? Opening.DEFINITE
            : INDEFINITE.contains(first)
                ? Opening.INDEFINITE
                : DEMONSTRATIVE.contains(first)
                    ? Opening.DEMONSTRATIVE
                    : POSSESSIVE.contains(first) ? Opening.POSSESSIVE : Opening.BARE;
    int head = 0;
    while (head + 1 < words.size() && !AFTER_HEAD.contains(words.get(head + 1))) {
      head++;
    }
    List<String> proper = words.subList(opening == Opening.DEFINITE ? 1 : 0, words.size());
    return new Phrasing(
        opening,
        words.get(head).toLowerCase(Locale.ROOT).hashCode(),
        proper.size() == 1 && ACRONYM.matcher(proper.get(0)).matches()
            ? proper.get(0).replace(".", "")
            : null,
        initialsOf(proper));
  }

  private static @Nullable String initialsOf(List<String> words) {
    StringBuilder initials = new StringBuilder();
    for (String word : words) {
      if (NameReader.isCapitalised(word)) {
        initials.appendCodePoint(word.codePointAt(0));
      } else if (word.equals("(") || word.equals(",")) {
        break;
      } else if (initials.isEmpty() || !WITHOUT_INITIAL.contains(word)) {
        return null;
      }
    }
    // "Ann and Tom" is two names, and "Paris 's mayor" no name.
    long letters = initials.codePoints().count();
    boolean isOneName = letters > 2 || (letters == 2 && NameReader.isCapitalised(words.get(1)));
    return isOneName ? initials.toString() : null;
  }
}
