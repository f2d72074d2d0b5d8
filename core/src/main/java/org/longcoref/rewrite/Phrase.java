package org.longcoref.rewrite;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.longcoref.mention.Form;

/**
 * Cuts a mention down to what can stand for it: no apposition, bracket, clause or demonstrative.
 */
final class Phrase {
  /** In words. A longer one would bury the sentence. */
  private static final int LONGEST = 10;

  private static final Pattern ASIDE = Pattern.compile(" ?[(\\[]|[,;:](?: |$)| ?(?:--|—)| [-–] ");
  private static final Pattern CLAUSE =
      Pattern.compile(
          "(?<=\\S) (?:who|whom|whose|which|that|where|when|I|we|you|s?he|they|(?:of|in|on|to|for|with|from|by) (?:whom|which))\\b|(?<=\\w \\S{2,30}) (?:\\p{Ll}{3,}(?:ed|ing)|known|born|made|built|written|sent|left|held|found)(?= (?:\\p{Lu}|(?:an?|the|in|on|at|to|by|as|for|from|with|there|here|his|her|their)\\b))");
  private static final Pattern LIST = Pattern.compile("[^,]+(?:, [^,]+)*,? and [^,]+");

  /** "Every guest brought his coat" does not mean every guest's coat. */
  private static final Pattern UNFIT_START =
      Pattern.compile(
          "(?i)(?:no|any|each|every|few|either|neither|none|(?:no|any|every|some)(?:body|one|thing)|what|who|whoever|which|such|there|here|to|how|why|whether)(?: .*)?|this|that|these|those|the|one|some|all|both|others?|another|many|most|(?:this|that|these|those) (?:of|one) ?.*");

  private static final Pattern HAS_A_VERB =
      Pattern.compile(".* (?:is|are|was|were|has|have|had|will|would|can|could|not|it)(?: .*)?");

  private Phrase() {}

  /** Empty if nothing fit is left. Of a group, a list such as "Ann, Tom and Ned" stays whole. */
  static Optional<String> of(String mention, boolean isName, boolean isGroup) {
    String phrase = before(CLAUSE, mention);
    boolean listed = isGroup && LIST.matcher(phrase).matches() && !phrase.matches(".*[(\\[].*");
    if (isGroup
        && !listed
        && mention.contains(" and ")
        && !before(ASIDE, phrase).contains(" and ")) {
      return Optional.empty();
    }
    phrase = (listed ? phrase : before(ASIDE, phrase)).strip();
    boolean unfit =
        phrase.isEmpty()
            || phrase.split(" ", -1).length > LONGEST
            || Stream.of(phrase.toLowerCase(Locale.ROOT).split("['’]", -1))
                .anyMatch(part -> Form.ofPronoun(part) != null)
            || (UNFIT_START.matcher(phrase).matches() && !(isName && phrase.contains(" ")))
            || (!isName && (HAS_A_VERB.matcher(phrase).matches() || phrase.matches(".*[\"“”].*")));
    return unfit ? Optional.empty() : Optional.of(phrase);
  }

  private static String before(Pattern end, String text) {
    Matcher found = end.matcher(text);
    return found.find() ? text.substring(0, found.start()) : text;
  }
}
