package org.longcoref.cast;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Name;
import org.longcoref.message.Spacing;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Names that the text itself gives to one bearer: "known as", "born", a nickname in quotation
 * marks, a defined term, initials.
 */
final class StatedAliases {
  private static final Pattern BETWEEN =
      Pattern.compile(
          "(?i)[,( ]*+(?:who is |who was )?(?:\\w++ ){0,2}?(?:known(?: to [\\w' ]{1,25})? as|referred to as|hereinafter|nicknamed|alias|a\\.?k\\.?a\\.?|born|n[ée]e|formerly)[ \"“‘'(]*+");
  private static final Pattern DEFINED = Pattern.compile(" ?\\( ?(?:the )?[\"“](?:the )?");
  private static final Pattern NICKNAME =
      Pattern.compile(
          "\\p{Lu}[\\p{L}\\p{M}]++ [\"“‘'](\\p{Lu}[\\p{L}\\p{M}]++)[\"”’'] (\\p{Lu}[\\p{L}\\p{M}'’-]++)");
  private static final Pattern INTRODUCTION =
      Pattern.compile("(?i)(?:s?he|(?:his|her) name) (?:is|was)");
  private static final int LONGEST_GAP = 9;

  private StatedAliases() {}

  /** Pairs of mentions. */
  static List<int[]> in(Links links) {
    Document document = links.document();
    List<int[]> pairs = new ArrayList<>();
    Map<String, Integer> byWord = new HashMap<>();
    Map<String, Integer> byInitials = new HashMap<>();
    for (int mention = 0; mention < links.size(); mention++) {
      Name name = links.get(mention).name();
      if (name != null && name.words().size() == 1 && name.title().isEmpty()) {
        byWord.putIfAbsent(
            document
                .text(name.within(document, links.get(mention).span()))
                .replaceFirst("^[Tt]he\\s", ""),
            mention);
      } else if (name != null && name.words().size() >= 3) {
        // Initials that two names share are neither's.
        byInitials.merge(
            initialsOf(name),
            mention,
            (one, other) -> one >= 0 && name.equals(links.get(one).name()) ? one : -1);
      }
    }
    byInitials.forEach(
        (initials, full) -> add(pairs, full, initials.length() < 3 ? null : byWord.get(initials)));
    for (int mention = 0; mention < links.size(); mention++) {
      Links.Item item = links.get(mention);
      add(pairs, mention, bornAs(links, mention));
      if (item.form().isPronoun()
          || item.span().length() > 30
          || !Character.isUpperCase(document.text().charAt(document.begin(item.span().first())))) {
        continue;
      }
      Matcher nickname =
          NICKNAME
              .matcher(document.text())
              .region(document.begin(item.span().first()), document.text().length());
      if (nickname.lookingAt() && nickname.end() <= document.end(item.span().last())) {
        add(pairs, mention, byWord.get(nickname.group(1)));
        add(pairs, mention, byWord.get(nickname.group(2)));
      }
      add(pairs, mention, statedAfter(links, mention, byWord));
    }
    return pairs;
  }

  /**
   * The pronoun and the name of "He was Tom Hale" or "Her name is Ann". A pronoun may be linked
   * wrongly, so these only name someone who has no name.
   */
  static Stream<int[]> introductionsIn(Links links) {
    return IntStream.range(0, links.size())
        .mapToObj(pronoun -> new int[] {pronoun, introducedBy(links, pronoun)})
        .filter(pair -> pair[1] >= 0);
  }

  /** The name of "She was born Ida Lee". */
  private static @Nullable Integer bornAs(Links links, int subject) {
    Document document = links.document();
    int last = links.get(subject).span().last();
    if (last + 3 >= document.wordCount()
        || !document.word(last + 2).equals("born")
        || !document.word(last + 1).equals("was")
        || !Character.isUpperCase(document.text().charAt(document.begin(last + 3)))) {
      return null;
    }
    return links
        .within(new Span(last + 3, last + 3))
        .filter(
            mention ->
                links.get(mention).name() != null && "person".equals(links.get(mention).type()))
        .boxed()
        .findFirst()
        .orElse(null);
  }

  private static int introducedBy(Links links, int pronoun) {
    Document document = links.document();
    Links.Item item = links.get(pronoun);
    if (item.form() != Form.HE && item.form() != Form.SHE) {
      return -1;
    }
    int first = item.span().first();
    return links
        .within(new Span(first + 2, first + 3))
        .limit(1)
        .filter(mention -> links.get(mention).name() != null && !links.get(mention).isOfAThing())
        .filter(
            mention ->
                INTRODUCTION
                    .matcher(
                        Spacing.oneLine(
                            document.text(new Span(first, links.get(mention).span().first() - 1))))
                    .matches())
        .findFirst()
        .orElse(-1);
  }

  private static @Nullable Integer statedAfter(
      Links links, int mention, Map<String, Integer> byWord) {
    Document document = links.document();
    Span span = links.get(mention).span();
    int last = span.first();
    while (last < span.last()
        && Character.isLetter(document.text().charAt(document.begin(last + 1)))) {
      last++;
    }
    if (last + 2 >= document.wordCount()
        || !Character.isUpperCase(document.text().charAt(document.begin(last)))
        || !document.word(last + 1).matches("[,(]")) {
      return null;
    }
    for (int word = last + 2;
        word < Math.min(document.wordCount(), last + 2 + LONGEST_GAP);
        word++) {
      if (Character.isUpperCase(document.text().charAt(document.begin(word)))) {
        String gap =
            Spacing.oneLine(
                    document.text().substring(document.end(last), document.begin(word)) + "|")
                .replace("|", "");
        if (!DEFINED.matcher(gap).matches()
            && !BETWEEN.matcher(gap.replaceFirst("the $", "")).matches()) {
          return null;
        }
        int own = links.firstFrom(word);
        boolean found =
            own < links.size()
                && links.get(own).span().first() == word
                && links.get(own).name() != null;
        Integer alias = found ? Integer.valueOf(own) : byWord.get(document.word(word));
        return alias == null
                || isADate(links, word)
                || (links.get(alias).isOfAThing()
                    && "person".equals(links.get(mention).type())
                    && gap.contains("born"))
            ? null
            : alias;
      }
    }
    return null;
  }

  /** As in "Ann, born June 1". */
  private static boolean isADate(Links links, int word) {
    Document document = links.document();
    return word + 1 < document.wordCount()
        && Character.isDigit(document.text().charAt(document.begin(word + 1)));
  }

  private static String initialsOf(Name name) {
    return name.words().stream()
        .filter(word -> !word.matches("of|for|the|and"))
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  private static void add(List<int[]> pairs, int one, @Nullable Integer other) {
    if (one >= 0 && other != null && other != one) {
      pairs.add(new int[] {one, other});
    }
  }
}
