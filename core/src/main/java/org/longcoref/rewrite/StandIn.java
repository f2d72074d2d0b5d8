package org.longcoref.rewrite;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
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
record StandIn(String text, int firstWord) {
  /** In words. A longer name is a description, which would bury the sentence. */
  private static final int LONGEST = 10;

  private static final Pattern PLAIN_WORD = Pattern.compile("\\p{Lu}\\p{Ll}+");
  private static final Set<String> DETERMINERS =
      WordList.of(
          """
          the a an this that these those my your his her its our their some all
          both another other many most several one two three four five six seven eight nine ten
          """);

  /** "Every guest brought his coat" does not mean every guest's coat. */
  private static final Set<String> QUANTIFIERS =
      WordList.of(
          """
          no any each every few either neither nobody anybody everybody somebody anyone everyone
          someone none whoever
          """);

  /**
   * Empty if the entity has no name that can stand in.
   *
   * @param vocabulary the document's words as written
   */
  static Optional<StandIn> of(Document document, Cluster cluster, Set<String> vocabulary) {
    String name = cluster.name() == null ? "" : Spacing.oneLine(cluster.name());
    if (name.isEmpty() || name.chars().filter(c -> c == ' ').count() >= LONGEST) {
      return Optional.empty();
    }
    Optional<Mention> source =
        cluster.mentions().stream()
            .filter(
                mention -> Spacing.oneLine(document.text(mention.span())).equalsIgnoreCase(name))
            .findFirst();
    String first = name.split(" ", 2)[0];
    String rest = name.substring(first.length());
    String lower = first.toLowerCase(Locale.ROOT);
    boolean described = source.map(mention -> mention.kind() != Kind.NAME).orElse(true);
    if (QUANTIFIERS.contains(lower) && (described || rest.isEmpty())) {
      return Optional.empty();
    }
    boolean opensSentence = source.map(m -> opensSentence(document, m.span().first())).orElse(true);
    boolean common =
        DETERMINERS.contains(lower)
            ? !rest.isEmpty() && (described || (opensSentence && lower.equals("the")))
            : source.isPresent()
                && described
                && opensSentence
                && (PLAIN_WORD.matcher(name).matches() || vocabulary.contains(lower));
    // By the time of a pronoun, "a boy" is "the boy".
    String start = !common ? first : lower.equals("a") || lower.equals("an") ? "the" : lower;
    return Optional.of(new StandIn(start + rest, source.map(m -> m.span().first()).orElse(-1)));
  }

  /** Whether a word has its capital from its place: first in a sentence, or in a quotation. */
  private static boolean opensSentence(Document document, int word) {
    return document.sentence(document.sentenceOf(word)).first() == word
        || "\"“'‘(_:—--".contains(document.word(word - 1));
  }
}
