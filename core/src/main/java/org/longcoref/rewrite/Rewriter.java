package org.longcoref.rewrite;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Stretch;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;
import org.longcoref.text.Language;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/**
 * Puts names in place of pronouns. A wrong name or a broken sentence does more harm than a pronoun,
 * so in doubt the pronoun stays.
 */
public final class Rewriter {
  private static final Set<String> POSSESSIVE =
      WordList.of("his hers its their theirs my mine your yours");
  private static final Pattern ENDS_POSSESSIVE = Pattern.compile("(?i)(['’]s|s['’])$");

  private final Document document;
  private final Outline outline;
  private final RewriteOptions options;
  private final char apostrophe;
  private final BitSet literal;
  private final NavigableMap<Integer, Choices.Choice> choices;
  private final Set<Integer> phraseStarts;
  private final NavigableMap<Integer, Edit> edits = new TreeMap<>();

  private Rewriter(
      Document document,
      List<Cluster> clusters,
      List<Quotation> quotations,
      RewriteOptions options) {
    this.document = document;
    this.outline = new Outline(document);
    this.options = options;
    this.apostrophe = count('’') > count('\'') ? '’' : '\'';
    this.literal = Literal.in(document.text());
    this.choices = new Choices(document, outline, options).among(clusters, quotations);
    this.phraseStarts =
        clusters.stream()
            .flatMap(cluster -> cluster.mentions().stream())
            .map(Mention::span)
            .filter(span -> span.length() > 1)
            .map(Span::first)
            .collect(Collectors.toSet());
  }

  /**
   * In order, and none overlaps another. In another language "her" and "he" are other words, and
   * there are none.
   */
  public static List<Edit> edits(
      Document document,
      List<Cluster> clusters,
      List<Quotation> quotations,
      RewriteOptions options) {
    return Language.isPlainlyNotEnglish(document)
        ? List.of()
        : new Rewriter(document, clusters, quotations, options).edits();
  }

  public static String apply(String text, List<Edit> edits) {
    StringBuilder rewritten = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      rewritten.append(text, copied, edit.begin()).append(edit.replacement());
      copied = edit.end();
    }
    return rewritten.append(text, copied, text.length()).toString();
  }

  private List<Edit> edits() {
    Map<Integer, Integer> lastNamedIn = new HashMap<>();
    choices.forEach(
        (word, choice) -> {
          int paragraph = outline.paragraphs().of(word);
          boolean stays =
              literal.get(document.begin(word))
                  || (options.keepQuotations() && isQuoted(word))
                  || (options.oncePerParagraph()
                      && lastNamedIn.getOrDefault(choice.cluster(), -1) == paragraph);
          if (!stays && replace(word, choice)) {
            lastNamedIn.put(choice.cluster(), paragraph);
          }
        });
    return List.copyOf(edits.values());
  }

  /** A pronoun and its verb are one edit, so that neither is applied without the other. */
  private boolean replace(int pronoun, Choices.Choice choice) {
    Clause clause = new Clause(document, pronoun);
    List<Clause.Change> verbs =
        clause.takesAName(choice.name()) ? clause.agreeing(choice.name()) : null;
    if (verbs == null) {
      return false;
    }
    String name = withOwnerNamed(choice.name());
    NavigableMap<Integer, String> words = new TreeMap<>();
    words.put(
        pronoun,
        inCaseOf(
            pronoun, isPossessive(pronoun) ? possessive(name, choice.name().isPlural()) : name));
    verbs.forEach(verb -> words.put(verb.word(), inCaseOf(verb.word(), verb.form())));
    int begin = document.begin(words.firstKey());
    if (!edits.isEmpty() && edits.lastEntry().getValue().end() > begin) {
      return false;
    }
    StringBuilder replacement = new StringBuilder();
    int copied = begin;
    for (Map.Entry<Integer, String> word : words.entrySet()) {
      String gap = document.text().substring(copied, document.begin(word.getKey()));
      replacement.append(gap).append(gap.isEmpty() ? word.getValue() : word.getValue().strip());
      copied = document.end(word.getKey());
    }
    edits.put(
        begin,
        new Edit(begin, copied, replacement.toString(), choice.cluster(), choice.confidence()));
    return true;
  }

  private boolean isQuoted(int word) {
    int stretch = outline.stretchOf(word);
    return stretch != Outline.NARRATION
        && outline.stretches().get(stretch).kind() != Stretch.Kind.TURN;
  }

  /** "her sister" becomes "Ann's sister", but no longer chain of relatives is spelled out. */
  private String withOwnerNamed(StandIn name) {
    Choices.Choice owner = choices.get(name.firstWord());
    if (owner == null
        || choices.containsKey(owner.name().firstWord())
        || !isPossessive(name.firstWord())) {
      return name.text();
    }
    return possessive(owner.name().text(), owner.name().isPlural())
        + name.text().substring(document.word(name.firstWord()).length());
  }

  private boolean isPossessive(int word) {
    String form = outline.marks().lower(word);
    return POSSESSIVE.contains(form)
        || (form.equals("her") && UsesOfHer.isPossessive(document, word, phraseStarts));
  }

  private String possessive(String name, boolean plural) {
    return ENDS_POSSESSIVE.matcher(name).find()
        ? name
        : name + apostrophe + (plural && name.endsWith("s") ? "" : "s");
  }

  private String inCaseOf(int word, String text) {
    String written = document.word(word);
    if (written.length() > 1 && Character.isUpperCase(written.charAt(1))) {
      return text.toUpperCase(Locale.ROOT);
    }
    int rest = text.offsetByCodePoints(0, 1);
    // A name such as eBay has its own idea of capitals, and "I" has one wherever it stands.
    boolean styled =
        written.equals("I")
            || (rest < text.length() && Character.isUpperCase(text.codePointAt(rest)));
    return Character.isUpperCase(written.charAt(0)) && !styled
        ? text.substring(0, rest).toUpperCase(Locale.ROOT) + text.substring(rest)
        : text;
  }

  private long count(char mark) {
    return document.text().chars().filter(c -> c == mark).count();
  }
}
