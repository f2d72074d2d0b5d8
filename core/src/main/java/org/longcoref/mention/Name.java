package org.longcoref.mention;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A proper name, in lower case and without stops.
 *
 * @param title "" if it has none
 * @param gender HE or SHE, if the title shows it
 */
public record Name(String title, @Nullable Form gender, List<String> words) {
  /**
   * How two names bear on each other, from the least alike to the most. Weights depend on the
   * order.
   */
  public enum Relation {
    /** No word in common, as with a nickname or a married name, or with two people. */
    UNRELATED,
    /** A word in common, but two people: Mr. and Mrs. Hale, or Tom and Ned Hale. */
    RIVAL,
    /** One may be short for the other: Hale, Mr. Hale, Tom, T. Hale and Tom Hale. */
    COMPATIBLE,
    SAME
  }

  /** Nobody goes by two of these with one surname. */
  private static final Set<String> EXCLUSIVE =
      Set.of("mr", "mrs", "miss", "sir", "lady", "lord", "master");

  public Relation relationTo(Name other) {
    if (words.equals(other.words) && title.equals(other.title)) {
      return Relation.SAME;
    }
    if ((isOffice() && lastWord().equals(other.title))
        || (other.isOffice() && other.lastWord().equals(title))) {
      return Relation.COMPATIBLE;
    }
    if (!sharesWordWith(other)) {
      return Relation.UNRELATED;
    }
    boolean shortens =
        words.size() <= other.words.size() ? isShortFor(other) : other.isShortFor(this);
    return shortens && titleSuits(other) ? Relation.COMPATIBLE : Relation.RIVAL;
  }

  /** Whether it is a title alone, as in "the Admiral". */
  public boolean isOffice() {
    return words.size() == 1 && Titles.of(lastWord()) != null;
  }

  public String lastWord() {
    return words.get(words.size() - 1);
  }

  private boolean titleSuits(Name other) {
    if (gender != null && other.gender != null && gender != other.gender) {
      return false;
    }
    return title.equals(other.title)
        || !EXCLUSIVE.contains(title)
        || !EXCLUSIVE.contains(other.title);
  }

  private boolean sharesWordWith(Name other) {
    for (String word : words) {
      if (word.length() > 2 && !word.equals("the") && other.words.contains(word)) {
        return true;
      }
    }
    return words.equals(other.words);
  }

  private boolean isShortFor(Name longer) {
    int matched = 0;
    for (String word : longer.words) {
      if (matched < words.size() && matches(words.get(matched), word)) {
        matched++;
      }
    }
    return matched == words.size();
  }

  private static boolean matches(String one, String other) {
    return one.equals(other)
        || ((one.length() == 1 || other.length() == 1) && one.charAt(0) == other.charAt(0));
  }
}
