package org.longcoref.mention;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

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

  private static final Set<String> MARRIED = Set.of("mrs", "lady", "madame");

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

  /** Whether it is a wife's, which hides the name that she was born with. */
  public boolean isMarried() {
    return MARRIED.contains(title);
  }

  /**
   * The words of a mention that are this name: "Dr. Wu" of "poor Dr. Wu, who came", and "the
   * Badger" with its article.
   */
  public Span within(Document document, Span mention) {
    int first = mention.first();
    while (first < mention.last()
        && !NameReader.bare(document.word(first)).equals(words.get(0))
        && !(!title.isEmpty()
            && Titles.of(NameReader.bare(document.word(first))) != null
            && NameReader.isCapitalised(document.word(first)))) {
      first++;
    }
    int last = first;
    while (last < mention.last()
        && (last - first + 1 < words.size()
            || !NameReader.bare(document.word(last)).equals(lastWord()))) {
      last++;
    }
    if (!NameReader.bare(document.word(last)).equals(lastWord())) {
      return mention;
    }
    // Of "the old Frenchman", the last word is no name by itself.
    boolean described =
        title.isEmpty()
            && !isOffice()
            && document.word(mention.first()).matches("(?i)the|this|that")
            && last == mention.last()
            && first == last;
    boolean definite =
        first == mention.first() + 1 && document.word(mention.first()).equalsIgnoreCase("the");
    return new Span(described || definite ? mention.first() : first, last);
  }

  /** The title that an office is, in its usual spelling. */
  public String asTitle() {
    return Objects.requireNonNull(Titles.of(lastWord()));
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
