package org.longcoref.mention;

import static org.longcoref.mention.Descriptors.isNationality;
import static org.longcoref.mention.Descriptors.isPost;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.text.WordList;

/**
 * Parts a person's name from what the press puts around it: "House Speaker Tom Reilly", "Ann's
 * coach Ida Wu", "Ida Wu of Japan", "Ida Wu MP".
 */
final class PersonalNames {

  /** A name after one of these is someone else's: "the man who met Tom". */
  private static final Set<String> ENDING_THE_HEAD =
      WordList.of(
          ", ( -- : who whom whose which that when where in at on to from with by about near like as than or nor");

  private static final Set<String> WITHIN_A_NAME =
      WordList.of("- de du da di del la le van von der bin al");
  private static final Set<String> HONOURS =
      WordList.of("mp mep msp kc qc obe mbe cbe kbe frs md m.d phd ph.d esq");
  private static final Set<String> PLACING = WordList.of("from at in -");
  private static final Set<String> WITHIN_A_POST = WordList.of("of for and");
  private static final Set<String> DEFINITE = WordList.of("the this that");
  private static final Set<String> INDEFINITE =
      WordList.of(
          "a an another any some no every each all both many few several such other these those");

  private PersonalNames() {}

  /** Where the words that say who it is end: before the "from" of "Ida Wu from Leeds". */
  static int endIn(List<String> words) {
    int end = 0;
    while (end < words.size() && isProper(words, end)) {
      end++;
    }
    boolean placed =
        end > 1
            && end + 1 < words.size()
            && PLACING.contains(words.get(end))
            && !words.contains("and")
            && !(words.get(end).equals("-") && isProper(words, end + 1));
    boolean described =
        end > 0
            && end + 1 < words.size()
            && words.get(end).equals(",")
            && words.get(end + 1).startsWith("who");
    return placed || described ? end : words.size();
  }

  /** Where among a person's words the name alone begins, or 0 if nothing need be cut from it. */
  static int startIn(List<String> words) {
    int end = endOfHead(words);
    int start = end;
    while (start > 0
        && (isProper(words, start - 1) || (start < end && joinsAName(words, start - 1)))) {
      start--;
    }
    if (start == end
        || INDEFINITE.contains(NameReader.bare(words.get(0)))
        || !isOnePhrase(words.subList(0, start))) {
      return 0;
    }
    int afterPost = afterLastPost(words, start, end);
    if (afterPost > start) {
      return afterPost;
    }
    if (end - start > 2 && isNationality(words.get(start))) {
      return start + 1;
    }
    return start == 0 ? 0 : afterDescription(words, start, end);
  }

  /**
   * The capitals from {@code start} to {@code end} are the name if the word before says what its
   * bearer is.
   */
  private static int afterDescription(List<String> words, int start, int end) {
    String before = NameReader.bare(words.get(start - 1));
    if (WITHIN_A_POST.contains(before)) {
      // "Secretary of State Ida Wu", but not "the Mayor of New York".
      return start > 1 && isPost(words.get(start - 2)) && end - start == 3 ? start + 1 : 0;
    }
    boolean describes =
        isPost(before)
            || Descriptors.isRelation(before)
            || (end - start > 1
                && before.matches("\\p{Ll}{3,}")
                && !before.matches("the|.*(?:ing|ed)"));
    return describes ? start : 0;
  }

  /** Less a place or an honour that follows a full name. */
  static Name withoutTrailer(Name name) {
    List<String> words = name.words();
    int of = words.indexOf("of");
    boolean placed = of >= 2 && Titles.of(words.get(of - 1)) == null && !isPost(words.get(of - 1));
    boolean honoured = words.size() > 2 && HONOURS.contains(name.lastWord());
    return placed || honoured
        ? new Name(name.title(), name.gender(), words.subList(0, placed ? of : words.size() - 1))
        : name;
  }

  /** "The Prime Minister" and "the young Swede" describe someone who has a name of their own. */
  static boolean describes(Name name, List<String> written) {
    return DEFINITE.contains(NameReader.bare(written.get(0)))
        && name.title().isEmpty()
        && !name.isOffice()
        && (isPost(name.lastWord())
            || (name.words().size() == 1 && isNationality(name.lastWord())));
  }

  /** A title that opens the name stays with it, as in "Mayor Ida Wu". */
  private static int afterLastPost(List<String> words, int start, int end) {
    for (int at = end - 2; at >= start; at--) {
      if (isPost(words.get(at)) && !isPost(words.get(end - 1))) {
        boolean onlyTitles =
            words.subList(start, at + 1).stream()
                .map(NameReader::bare)
                .allMatch(word -> Titles.of(word) != null || word.equals("the"));
        return onlyTitles ? start : at + 1;
      }
    }
    return start;
  }

  private static int endOfHead(List<String> words) {
    int end = 0;
    while (end < words.size() && !ENDING_THE_HEAD.contains(words.get(end))) {
      end++;
    }
    return end;
  }

  /** "University of Leeds historian" is, and "the son of the historian" is not. */
  private static boolean isOnePhrase(List<String> words) {
    return IntStream.range(1, words.size())
        .filter(at -> WITHIN_A_POST.contains(words.get(at)))
        .allMatch(
            at ->
                words.get(at).equals("and")
                    ? at + 1 < words.size()
                        && isProper(words, at - 1) == isProper(words, at + 1)
                        && IntStream.range(1, at).noneMatch(word -> isProper(words, word))
                    : isProper(words, at - 1)
                        && (at + 1 == words.size() || isProper(words, at + 1)));
  }

  private static boolean isProper(List<String> words, int at) {
    return NameReader.isCapitalised(words.get(at)) && !words.get(at).equals("I");
  }

  private static boolean joinsAName(List<String> words, int at) {
    return at > 0
        && WITHIN_A_NAME.contains(words.get(at))
        && (isProper(words, at - 1) || joinsAName(words, at - 1));
  }
}
