package org.longcoref.mention;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.WordList;

/** Finds the name, if any, by which a mention calls its own entity. */
final class NameReader {
  static final int MAX_WORDS_BEFORE = 4;
  private static final int MAX_NAME_WORDS = 6;

  /** These may come before a name, and take a capital only from their place. */
  private static final Set<String> LEAD_INS =
      WordList.of(
          "the this that my our your his her their poor dear dearest old young little good kind honest oh o");

  /** After these a name is not the mention's own: "a Hale", "a friend of Tom", "Ann and Tom". */
  private static final Set<String> DISOWNING =
      WordList.of(
          "a an another any some no every each all both one two three many few several such other these those what which who whose and or nor of in at on to from for with by about near like as than 's ' , you we us nobody somebody anybody everybody someone anyone everyone none");

  private static final Set<String> PARTICLES =
      WordList.of("of de du da di del la le van von der the upon");
  private static final Set<String> DESCRIBING =
      WordList.of(", ( -- who whom whose which himself herself itself");

  private static final Set<String> JOINING = WordList.of("and or");
  private static final Set<String> INTRODUCING = WordList.of(", named called");

  private final Document document;
  private final int mask;
  private final BitSet seenInLowerCase;
  private final BitSet seenCapitalisedMidSentence;

  /** Notes how the document spells its words, in two bounded sets of hashes. */
  NameReader(Document document) {
    this.document = document;
    this.mask =
        Integer.highestOneBit(Math.min(Math.max(document.wordCount(), 64), 1 << 15)) * 128 - 1;
    this.seenInLowerCase = new BitSet(mask + 1);
    this.seenCapitalisedMidSentence = new BitSet(mask + 1);
    for (int word = 0; word < document.wordCount(); word++) {
      char initial = document.text().charAt(document.begin(word));
      if (Character.isLowerCase(initial)) {
        seenInLowerCase.set(hash(word));
      } else if (Character.isUpperCase(initial) && followsWord(word)) {
        seenCapitalisedMidSentence.set(hash(word));
      }
    }
  }

  /** Reads the words of a mention that begins at word {@code first}. */
  @Nullable Name read(List<String> words, int first) {
    int at = 0;
    while (at < words.size() && !beginsName(words.get(at), first + at)) {
      if (at == MAX_WORDS_BEFORE || DISOWNING.contains(bare(words.get(at++)))) {
        return null;
      }
    }
    boolean definite = at > 0 && bare(words.get(0)).equals("the");
    List<String> parts = new ArrayList<>();
    for (; at < words.size() && (parts.isEmpty() || continuesName(words, at)); at++) {
      parts.add(bare(words.get(at)));
    }
    parts.removeIf(part -> part.isEmpty() || part.equals("-") || part.equals("_"));
    if (parts.isEmpty()
        || parts.size() > MAX_NAME_WORDS
        || (at < words.size() && !DESCRIBING.contains(words.get(at)))) {
      return null;
    }
    if (words.subList(at, words.size()).stream()
        .anyMatch(word -> word.equals("“") || word.equals("”"))) {
      return null; // The span runs on between a speech and its tag.
    }
    // "Ann, Tom and Ned" begins like "Ann, who came".
    if (at + 1 < words.size()
        && (isCapitalised(words.get(at + 1)) || words.get(at + 1).equals("and"))
        && words.contains("and")) {
      return null;
    }
    return withTitle(parts, definite);
  }

  /** As {@link #read}, for a mention that is known to be of a person. */
  @Nullable Name readPersonal(List<String> words, int first) {
    List<String> head = words.subList(0, PersonalNames.endIn(words));
    int start = PersonalNames.startIn(head);
    Name name = read(head.subList(start, head.size()), first + start);
    return name == null || PersonalNames.describes(name, words)
        ? null
        : PersonalNames.withoutTrailer(name);
  }

  /**
   * "Ann" of "the mayor, Ann" or "a girl named Ann"; but nothing of a list, or of "a man in Austin,
   * Texas".
   */
  @Nullable Name readApposed(List<String> words, int first) {
    int at =
        IntStream.range(0, words.size())
            .filter(word -> INTRODUCING.contains(words.get(word)))
            .findFirst()
            .orElse(-1);
    if (at < 1
        || at + 1 == words.size()
        || isCapitalised(words.get(at - 1))
        || !isCapitalised(words.get(at + 1))
        || words.subList(at, words.size()).stream().anyMatch(JOINING::contains)
        || (!words.get(at).equals(",")
            && words.subList(1, at).stream().anyMatch(DISOWNING::contains))) {
      return null;
    }
    List<String> rest = words.subList(at + 1, words.size());
    Name name = readPersonal(rest, first + at + 1);
    return name != null ? name : readRank(rest);
  }

  /** With no article, and not as a form of address, "Earl" is a given name. */
  static @Nullable Name readRank(List<String> words) {
    return words.size() == 1 && Titles.isAlsoAName(words.get(0))
        ? new Name("", null, List.of(bare(words.get(0))))
        : null;
  }

  /** Whether these words, after a phrase, say more of it: ", who came", but not ", Tom and Ned". */
  static boolean describes(List<String> words) {
    return DESCRIBING.contains(words.get(0))
        && (words.stream().noneMatch(JOINING::contains)
            || words.stream().limit(2).anyMatch(word -> word.startsWith("wh")));
  }

  static boolean isCapitalised(String word) {
    return !word.isEmpty() && Character.isUpperCase(word.codePointAt(0));
  }

  /** In lower case, without a closing stop. */
  static String bare(String word) {
    return (word.endsWith(".") ? word.substring(0, word.length() - 1) : word)
        .toLowerCase(Locale.ROOT);
  }

  private static @Nullable Name withTitle(List<String> parts, boolean definite) {
    String title = "";
    Form gender = null;
    int start = 0;
    for (String next;
        start < parts.size() && (next = Titles.of(parts.get(start))) != null;
        start++) {
      if (gender == null) {
        title = next;
        gender = Titles.gender(next);
      }
    }
    if (start == parts.size() || PARTICLES.contains(parts.get(start))) {
      // "The Queen" names someone; a bare "Sir" or "Mother" depends on who speaks.
      boolean named = definite || start < parts.size();
      boolean surname = start < parts.size() && !Set.of("of", "the").contains(parts.get(start));
      return surname
          ? new Name(title, gender, List.copyOf(parts.subList(start, parts.size())))
          : named ? new Name("", gender, List.copyOf(parts)) : null;
    }
    // Many a surname ends in "man", so that says nothing.
    boolean woman = parts.get(parts.size() - 1).endsWith("woman");
    return new Name(
        title,
        gender == null && woman ? Form.SHE : gender,
        List.copyOf(parts.subList(start, parts.size())));
  }

  private boolean beginsName(String form, int word) {
    if (!isCapitalised(form)) {
      return false;
    }
    String bare = bare(form);
    if (LEAD_INS.contains(bare)
        || (DISOWNING.contains(bare) && !form.equals("A."))
        || bare.equals("i")) {
      return false;
    }
    int hash = hash(word);
    return Titles.of(bare) != null
        || seenCapitalisedMidSentence.get(hash)
        || !seenInLowerCase.get(hash);
  }

  private static boolean continuesName(List<String> words, int at) {
    String word = words.get(at);
    if (isCapitalised(word) || word.equals("_") || word.equals(".")) {
      return !word.equals("I");
    }
    return (PARTICLES.contains(word) || word.equals("-"))
        && at + 1 < words.size()
        && continuesName(words, at + 1);
  }

  private boolean followsWord(int word) {
    if (word == 0 || document.sentenceOf(word - 1) != document.sentenceOf(word)) {
      return false;
    }
    char before = document.text().charAt(document.begin(word - 1));
    return Character.isLetter(before) || before == ',';
  }

  private int hash(int word) {
    int hash = 0;
    for (int at = document.begin(word); at < document.end(word); at++) {
      hash = (hash + Character.toLowerCase(document.text().charAt(at))) * 0x9E3779B1;
    }
    return (hash >>> 9) & mask;
  }
}
