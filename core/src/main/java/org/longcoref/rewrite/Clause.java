package org.longcoref.rewrite;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/**
 * The words around a pronoun, which decide whether a name can take its place and what must then
 * change.
 */
final class Clause {
  /** Another form for a word. */
  record Change(int word, String form) {}

  private static final Set<String> ADVERBS =
      WordList.of(
          "also just never always often still even really already actually then now first only not n't sometimes simply almost too ever again soon all");
  private static final Set<String> VERBS_IN_LY =
      WordList.of("reply apply supply rely fly comply imply multiply rally");
  private static final Set<String> OPENING_A_CLAUSE =
      WordList.of(
          "and but or so if when whenever while because since until unless although though that what why how where whether before after as then now maybe perhaps think thought know knew hope guess believe suppose mean said say sure glad wish bet heard");
  private static final Set<String> NO_VERBS =
      WordList.of(
          "a an the to of in on at for with from by about as and but or if when that this some any my your his her its our their there here up out back so very");
  private static final Set<String> BOUND_TO_A_PRONOUN =
      WordList.of("who whom all both each two three guys people lot 'd");
  private static final Set<String> HONORIFICS =
      WordList.of(
          "Majesty Majesties Highness Grace Excellency Lordship Ladyship Honour Honor Holiness Eminence lordship ladyship");
  private static final Pattern SET_PHRASE =
      Pattern.compile(
          "(?:.* )?(?:thank you\\|.*|(?:on|of) \\w+\\| own(?: [\\W].*| *)|(?:he|she|him|his|her|hers) (?:or|/) \\w+\\|.*|\\w+\\| (?:or|/) (?:he|she|him|his|her|hers)\\b.*|(?:you\\| know|i\\| mean|you\\| see) [,.].*)");
  private static final Pattern EMPTY_IT =
      Pattern.compile(
          ".*\\| (?:(?:is|was|'s|seems?|seemed|appears?|appeared|(?:\\S+ )?be(?:en)?) (?:(?:\\w+ ){0,2}that|(?:not |very )?(?:time|\\w+ble|hard|easy|difficult|important|necessary|better|best) (?:to|for)|raining|snowing)|rain(?:s|ed)|snow(?:s|ed)|turn(?:s|ed) out)\\b.*");
  private static final int REACH = 30;

  private final Document document;
  private final int pronoun;
  private final Span sentence;

  Clause(Document document, int pronoun) {
    this.document = document;
    this.pronoun = pronoun;
    Span whole = document.sentence(document.sentenceOf(pronoun));
    this.sentence =
        new Span(Math.max(whole.first(), pronoun - REACH), Math.min(whole.last(), pronoun + REACH));
  }

  /** As it does not in "isn't she?", "he or she", "they all", "Her Majesty" or "it seems that". */
  boolean takesAName(StandIn name) {
    String around =
        form(pronoun - 2)
            + " "
            + form(pronoun - 1)
            + " "
            + form(pronoun)
            + "| "
            + IntStream.rangeClosed(1, 5)
                .mapToObj(step -> form(pronoun + step))
                .collect(Collectors.joining(" "));
    int auxiliary = auxiliaryBefore();
    boolean tagQuestion =
        auxiliary >= 0
            && form(auxiliary - 1).matches("[,;]|--|—")
            && !isWord(pronoun + (form(pronoun + 1).equals("not") ? 2 : 1));
    return !tagQuestion
        && !BOUND_TO_A_PRONOUN.contains(form(pronoun + 1))
        && !(pronoun < sentence.last() && HONORIFICS.contains(document.word(pronoun + 1)))
        && !(form(pronoun + 1).equals("'s") && name.text().matches(".*[sxz.]"))
        && !SET_PHRASE.matcher(around).matches()
        && !(form(pronoun).equals("it") && EMPTY_IT.matcher(around).matches());
  }

  /** What makes the verb agree with the name; null if that cannot be done safely. */
  @Nullable List<Change> agreeing(StandIn name) {
    String form = form(pronoun);
    boolean subject = form.matches("i|they") || (form.equals("you") && isYouASubject());
    if (form.matches("i|you")
        && IntStream.rangeClosed(pronoun, sentence.last())
            .anyMatch(word -> form(word).matches("myself|yourself"))) {
      return null;
    }
    if (!subject || name.isPlural() || isConjoined()) {
      return name.isPlural() && form.matches("s?he|it")
          ? null
          : spelledOut(Map.of("'ll", "will", "'re", "are", "'ve", "have").get(form(pronoun + 1)));
    }
    int verb =
        auxiliaryBefore() >= 0 && !Verbs.isAuxiliary(form(verbAfter()))
            ? auxiliaryBefore()
            : verbAfter();
    String said = form(verb);
    if (said.equals("'ll")) {
      return spelledOut("will");
    }
    if (Verbs.suitsAnySubject(said)) {
      return List.of();
    }
    // A group's name may take either number, so for "they" only an auxiliary is changed.
    boolean safe =
        Verbs.isAuxiliary(said)
            || (!form.equals("they")
                && said.matches("[a-z]+")
                && !said.matches("ai|gon|wan|.*ing")
                && !NO_VERBS.contains(said)
                && !hasASecondVerb(verb));
    return safe
        ? List.of(new Change(verb, (said.startsWith("'") ? " " : "") + Verbs.inThirdPerson(said)))
        : null;
  }

  /** These contract with a pronoun but not with a name. */
  private List<Change> spelledOut(@Nullable String verb) {
    return verb == null ? List.of() : List.of(new Change(pronoun + 1, " " + verb));
  }

  /** As in "are you" and "don't I"; or -1. */
  private int auxiliaryBefore() {
    int word = pronoun - (form(pronoun - 1).equals("n't") ? 2 : 1);
    boolean hasOwnSubject = Form.ofPronoun(form(word - 1)) != null || form(word - 1).equals("to");
    return Verbs.isAuxiliary(form(word))
            && !hasOwnSubject
            && form(pronoun).matches("i|you|s?he|it|they")
        ? word
        : -1;
  }

  private int verbAfter() {
    int word = pronoun + 1;
    while (ADVERBS.contains(form(word))
        || (form(word).endsWith("ly") && !VERBS_IN_LY.contains(form(word)))) {
      word++;
    }
    return word;
  }

  private boolean isYouASubject() {
    int next = verbAfter();
    return auxiliaryBefore() >= 0
        || (Verbs.isAuxiliary(form(next))
            && !NO_VERBS.contains(form(pronoun - 1))
            && !form(pronoun - 1).matches("let|help|make|made"))
        || (isWord(next)
            && !NO_VERBS.contains(form(next))
            && (!isWord(pronoun - 1) || OPENING_A_CLAUSE.contains(form(pronoun - 1))));
  }

  /** As in "Ann and I are", where the verb is plural already. */
  private boolean isConjoined() {
    return form(pronoun + 1).equals("and")
        || (form(pronoun - 1).equals("and")
            && isWord(pronoun - 2)
            && (form(pronoun - 2).matches("you|s?he")
                || (Character.isUpperCase(document.word(pronoun - 2).charAt(0))
                    && (!isWord(pronoun - 3) || OPENING_A_CLAUSE.contains(form(pronoun - 3))))));
  }

  /** As may be in "I cook and clean". */
  private boolean hasASecondVerb(int verb) {
    return IntStream.range(verb, sentence.last())
        .anyMatch(
            word ->
                form(word).matches("and|but|or")
                    && !NO_VERBS.contains(form(word + 1))
                    && Form.ofPronoun(form(word + 1)) == null
                    && Character.isLowerCase(document.word(word + 1).charAt(0)));
  }

  private boolean isWord(int word) {
    return !form(word).isEmpty() && Character.isLetterOrDigit(form(word).codePointAt(0));
  }

  private String form(int word) {
    return word < sentence.first()
            || word > sentence.last()
            || document.end(word) - document.begin(word) > 40
        ? ""
        : document.word(word).toLowerCase(Locale.ROOT).replace('’', '\'');
  }
}
