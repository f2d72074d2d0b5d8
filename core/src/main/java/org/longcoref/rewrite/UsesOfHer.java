package org.longcoref.rewrite;

import java.util.Locale;
import java.util.Set;
import org.longcoref.text.Document;
import org.longcoref.text.WordList;

/** Tells "I saw her" from "I like her dog" by the words around it, with no tagger. */
final class UsesOfHer {
  /** Words that do not start what someone owns. */
  private static final Set<String> NOT_OWNED =
      WordList.of(
          """
          a an the this that these those some any no all both each either neither another such
          i me you he him she it we us they them my your his her its our their myself yourself
          himself herself itself ourselves themselves something anything nothing everything
          who whom whose what which when where why how whether whenever wherever whatever
          and or but nor so yet if unless because although though while whilst than as till until
          about above across after against along amid among around at before behind below beneath
          beside besides between beyond by despite down during except for from in inside into like
          near of off on onto out outside over round since through throughout to toward towards
          under unto up upon via with within without according
          am is are was were be been has have had do does did would shall should can could may must
          not never ever always often sometimes seldom again already just now then here there
          today tomorrow tonight yesterday to-day to-morrow to-night soon later afterwards once twice
          too quite rather almost enough even indeed perhaps also however therefore thus instead
          away aside apart ashore upstairs downstairs forth forward together alone alive asleep
          awake aware afraid ashamed glad anyway anywhere everywhere goodbye good-bye please
          """);

  /** Adverbs at the end of a clause, and adjectives before a noun: "her very best". */
  private static final Set<String> TWO_WAYS =
      WordList.of("very well much more most still only happy sad angry free safe ready warm busy");

  private static final Set<String> NOUNS_IN_LY =
      WordList.of(
          "family belly reply ally folly supply assembly lily melancholy butterfly monopoly");
  private static final Set<String> BRINGING =
      WordList.of(
          """
          bring brings bringing brought take takes taking took taken send sent drive drove driven
          walk walked carry carried lead led call called follow followed want wanted get got hold
          held pull pulled push pushed pay paid welcome welcomed see saw win won kiss kissed give gave
          """);
  private static final Set<String> CAUSING =
      WordList.of(
          """
          let lets letting make makes making made help helps helping helped see sees seeing saw seen
          hear hears hearing heard watch watches watching watched feel felt bid bade found find
          """);
  private static final Set<String> VERBS =
      WordList.of(
          """
          go come be do get give take make see say speak tell know think feel look seem appear find
          keep leave stay sit stand lie run walk fall rise enter pass climb carry bring put pull
          hold open eat drink sing read write ask cry laugh smile weep sleep wait try use want wish
          understand believe forget remember choose become grow live die win lose pack move turn
          going coming standing sitting lying saying crying sleeping walking running looking waiting
          """);
  private static final Set<String> NAMING =
      WordList.of("call calls calling called name named make makes made");
  private static final Set<String> GIVING =
      WordList.of(
          """
          give gives giving gave given hand hands handed offer offers offered lend lent owe owed
          promise promised grant granted teach taught wish wished cost
          """);

  private final Document document;
  private final int her;
  private final int last;

  private UsesOfHer(Document document, int her) {
    this.document = document;
    this.her = her;
    this.last = document.sentence(document.sentenceOf(her)).last();
  }

  /**
   * Whether the "her" at a word is a possessive.
   *
   * @param phraseStarts the first words of mentions of several words, such as "her sister"
   */
  static boolean isPossessive(Document document, int her, Set<Integer> phraseStarts) {
    return new UsesOfHer(document, her).isPossessive(phraseStarts.contains(her));
  }

  private boolean isPossessive(boolean startsMention) {
    int next = her + 1;
    // Emphasis and quotation marks that open on the next word hide it: her _own_ way.
    while (next < last && "_*\"“‘'".contains(form(next)) && opens(next)) {
      next++;
    }
    String before = her == 0 ? "" : form(her - 1);
    String after = form(next);
    if (!canBeOwned(after)) {
      return false;
    } else if (startsMention || after.equals("own")) {
      return true;
    } else if (after.equals("back") || after.equals("home")) {
      return !BRINGING.contains(before);
    } else if (CAUSING.contains(before) && VERBS.contains(after)) {
      return false;
    } else if (NAMING.contains(before)
        && Character.isUpperCase(document.word(next).codePointAt(0))) {
      return false;
    } else if (GIVING.contains(before)) {
      // "gave her flowers", but "gave her flowers to Tom" and "gave her life for it".
      return Set.of("to", "for", "away", "up").contains(form(next + 1));
    }
    return !isModifier(after) || modifiesNoun(next);
  }

  private boolean modifiesNoun(int modifier) {
    String after = form(modifier + 1);
    if (after.equals(",") || after.equals("and")) {
      // "her lovely, dark hair", but not "loved her dearly, and".
      return canBeOwned(form(modifier + 2)) && canBeOwned(form(modifier + 3));
    }
    return canBeOwned(after) && (!isModifier(after) || canBeOwned(form(modifier + 2)));
  }

  private static boolean isModifier(String form) {
    return TWO_WAYS.contains(form)
        || (form.endsWith("ly") && form.length() > 5 && !NOUNS_IN_LY.contains(form))
        || (form.endsWith("ed") && form.length() > 5 && !form.endsWith("eed"));
  }

  private static boolean canBeOwned(String form) {
    return !form.isEmpty()
        && (Character.isLetterOrDigit(form.codePointAt(0))
            || Character.getType(form.codePointAt(0)) == Character.CURRENCY_SYMBOL)
        && !NOT_OWNED.contains(form);
  }

  private boolean opens(int mark) {
    return document.end(mark - 1) < document.begin(mark)
        && document.end(mark) == document.begin(mark + 1);
  }

  private String form(int word) {
    return word > last ? "" : document.word(word).toLowerCase(Locale.ROOT);
  }
}
