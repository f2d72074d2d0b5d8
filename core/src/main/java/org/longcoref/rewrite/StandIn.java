package org.longcoref.rewrite;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.longcoref.mention.Form;
import org.longcoref.mention.Possessives;
import org.longcoref.message.Spacing;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.text.Document;
import org.longcoref.text.WordList;

/**
 * An entity's name as it is written in place of a pronoun, in the middle of a sentence.
 *
 * @param firstWord of the mention that the name was taken from, or -1 if it was not taken from one
 */
record StandIn(String text, int firstWord, boolean isPlural) {
  private static final Pattern PLAIN_WORD = Pattern.compile("\\p{Lu}\\p{Ll}+");
  private static final Set<String> DETERMINERS =
      WordList.of(
          """
      the a an this that these those my your his her its our their some all both another other many
      most several one two three four five six seven eight nine ten
      """);

  /** By the time of a pronoun, "a boy" and "this boy" are "the boy". */
  private static final Set<String> BECOMING_THE = WordList.of("a an this that these those");

  private static final Pattern PLURAL =
      Pattern.compile(
          "(?i).*(?:[^su'’]s|\\b(?:people|men|women|gentlemen|children|police|folk|cattle|mice|geese|teeth|feet))");

  /**
   * Empty if the entity has no name that can stand in.
   *
   * @param vocabulary the document's words as written
   */
  static Optional<StandIn> of(Document document, Cluster cluster, Set<String> vocabulary) {
    String whole = Spacing.oneLine(Objects.toString(cluster.name(), ""));
    Optional<Mention> source =
        cluster.mentions().stream()
            .filter(
                mention ->
                    mention.span().length() <= whole.length() + 1
                        && Spacing.oneLine(
                                document.text(Possessives.offCommonNoun(document, mention.span())))
                            .equalsIgnoreCase(whole))
            .findFirst();
    boolean described = source.map(mention -> mention.kind() != Kind.NAME).orElse(false);
    Set<Form> pronouns =
        cluster.mentions().stream()
            .filter(mention -> mention.kind() == Kind.PRONOUN)
            .<Form>mapMulti(
                (mention, forms) ->
                    Optional.ofNullable(
                            Form.ofPronoun(document.text(mention.span()).toLowerCase(Locale.ROOT)))
                        .ifPresent(forms))
            .collect(Collectors.toSet());
    boolean isOnePerson = pronouns.contains(Form.HE) || pronouns.contains(Form.SHE);
    boolean isGroup = pronouns.contains(Form.THEY) && !isOnePerson;
    return Phrase.of(whole, !described, isGroup)
        .map(
            name -> {
              String first = name.split(" ", 2)[0];
              String rest = name.substring(first.length());
              String lower = first.toLowerCase(Locale.ROOT);
              boolean opensSentence =
                  source
                      .map(mention -> opensSentence(document, mention.span().first()))
                      .orElse(true);
              boolean common =
                  DETERMINERS.contains(lower)
                      ? !rest.isEmpty()
                          && (described || (opensSentence && lower.matches("the|this|that")))
                      : described
                          && opensSentence
                          && (rest.isEmpty()
                              ? !isOnePerson
                                  && (PLAIN_WORD.matcher(name).matches()
                                      || vocabulary.contains(lower))
                              : vocabulary.contains(lower));
              String start = !common ? first : BECOMING_THE.contains(lower) ? "the" : lower;
              boolean plural =
                  isGroup
                      && (name.contains(" and ")
                          || ((described || lower.equals("the"))
                              && PLURAL
                                  .matcher(
                                      name.replaceFirst(" (?:of|in|on|at|from|with|for) .*", ""))
                                  .matches()));
              return new StandIn(
                  start + rest, source.map(mention -> mention.span().first()).orElse(-1), plural);
            });
  }

  /** Whether it means someone else in another's mouth, as "my sister" does. */
  boolean dependsOnTheSpeaker() {
    return text.matches("(?i)(?:.* )?(?:my|your|our|mine|yours|ours|me|us)(?: .*)?");
  }

  /** Whether a word has its capital from its place: first in a sentence, or in a quotation. */
  private static boolean opensSentence(Document document, int word) {
    return document.sentence(document.sentenceOf(word)).first() == word
        || "\"“'‘(_:—--".contains(document.word(word - 1));
  }
}
