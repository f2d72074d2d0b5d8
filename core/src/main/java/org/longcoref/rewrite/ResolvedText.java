package org.longcoref.rewrite;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.text.Document;
import org.longcoref.text.Language;
import org.longcoref.text.Span;

/** Puts each entity's name in place of its third-person pronouns. Reflexives stay. */
public final class ResolvedText {
  private static final Set<String> PLAIN = Set.of("he", "him", "she", "her", "it", "they", "them");
  private static final Set<String> POSSESSIVE = Set.of("his", "hers", "its", "their", "theirs");
  // These contract with a pronoun but not with a name. 's suits both, and 'd has two readings.
  private static final Map<String, String> SPELLED_OUT =
      Map.of("'ll", " will", "'re", " are", "'ve", " have");
  private static final Pattern ENDS_POSSESSIVE = Pattern.compile("(?i)(['’]s|s['’])$");

  private final Document document;
  private final char apostrophe;
  private final NavigableMap<Integer, StandIn> standInsByWord = new TreeMap<>();
  private final Set<Integer> phraseStarts = new HashSet<>();

  private ResolvedText(Document document, List<Cluster> clusters) {
    this.document = document;
    this.apostrophe = count('’') > count('\'') ? '’' : '\'';
    Set<String> vocabulary = new HashSet<>();
    for (int word = 0; word < document.wordCount(); word++) {
      vocabulary.add(document.word(word));
    }
    for (Cluster cluster : clusters) {
      List<Span> spans =
          cluster.mentions().stream().map(Mention::span).sorted(Span.OUTER_FIRST).toList();
      spans.stream().filter(span -> span.length() > 1).forEach(s -> phraseStarts.add(s.first()));
      StandIn.of(document, cluster, vocabulary).ifPresent(name -> assign(name, spans));
    }
  }

  /** In another language, "her" and "he" are other words, and the text stays as it is. */
  public static String of(Document document, List<Cluster> clusters) {
    return Language.isPlainlyNotEnglish(document)
        ? document.text()
        : new ResolvedText(document, clusters).rewrite();
  }

  private void assign(StandIn name, List<Span> mentions) {
    // A pronoun inside a mention of its own entity stays, as in "a man who lost his hat".
    int coveredTo = -1;
    for (Span span : mentions) {
      String form = lowerCase(span.first());
      if (span.length() == 1
          && span.first() > coveredTo
          && (PLAIN.contains(form) || POSSESSIVE.contains(form))) {
        standInsByWord.put(span.first(), name);
      }
      coveredTo = Math.max(coveredTo, span.last());
    }
  }

  private String rewrite() {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, StandIn> pronoun : standInsByWord.entrySet()) {
      int word = pronoun.getKey();
      String name = withOwnerNamed(pronoun.getValue());
      String verb = contractedVerbAfter(word);
      text.append(document.text(), copied, document.begin(word));
      text.append(inCaseOf(word, (isPossessive(word) ? possessive(name, word) : name) + verb));
      copied = document.end(verb.isEmpty() ? word : word + 1);
    }
    return text.append(document.text(), copied, document.text().length()).toString();
  }

  /** "her sister" becomes "Ann's sister", but no longer chain of relatives is spelled out. */
  private String withOwnerNamed(StandIn name) {
    StandIn owner = standInsByWord.get(name.firstWord());
    if (owner == null
        || standInsByWord.containsKey(owner.firstWord())
        || !isPossessive(name.firstWord())) {
      return name.text();
    }
    return possessive(owner.text(), name.firstWord())
        + name.text().substring(document.word(name.firstWord()).length());
  }

  private boolean isPossessive(int word) {
    String form = lowerCase(word);
    return POSSESSIVE.contains(form)
        || (form.equals("her") && UsesOfHer.isPossessive(document, word, phraseStarts));
  }

  private String possessive(String name, int pronoun) {
    if (ENDS_POSSESSIVE.matcher(name).find()) {
      return name;
    }
    boolean plural = lowerCase(pronoun).startsWith("their") && name.endsWith("s");
    return name + apostrophe + (plural ? "" : "s");
  }

  private String contractedVerbAfter(int word) {
    boolean attached =
        word + 1 < document.wordCount() && document.begin(word + 1) == document.end(word);
    return attached ? SPELLED_OUT.getOrDefault(lowerCase(word + 1).replace('’', '\''), "") : "";
  }

  private String inCaseOf(int pronoun, String name) {
    String written = document.word(pronoun);
    if (Character.isUpperCase(written.charAt(1))) {
      return name.toUpperCase(Locale.ROOT);
    }
    int rest = name.offsetByCodePoints(0, 1);
    // A name such as eBay has its own idea of capitals.
    boolean styled = rest < name.length() && Character.isUpperCase(name.codePointAt(rest));
    return Character.isUpperCase(written.charAt(0)) && !styled
        ? name.substring(0, rest).toUpperCase(Locale.ROOT) + name.substring(rest)
        : name;
  }

  private String lowerCase(int word) {
    return document.word(word).toLowerCase(Locale.ROOT);
  }

  private long count(char mark) {
    return document.text().chars().filter(c -> c == mark).count();
  }
}
