package org.longcoref.render;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.longcoref.cast.Identity;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/** A document with clusters that a test gives, so that no model's judgement is involved. */
public record Given(Document document, List<Cluster> clusters) {
  private static final Pattern BRACKET = Pattern.compile("\\{(\\d+) |}");
  private static final Pattern PRONOUN =
      Pattern.compile("i|me|my|you|he|him|his|she|hers?|its?|they|them|theirs?|\\w+sel(f|ves)");

  /** Reads text such as "{1 Omar} lost {1 his} keys." */
  public static Given marked(String id, String marked) {
    StringBuilder text = new StringBuilder();
    Map<String, List<int[]>> ranges = new LinkedHashMap<>();
    Deque<int[]> open = new ArrayDeque<>();
    Matcher bracket = BRACKET.matcher(marked);
    while (bracket.find()) {
      bracket.appendReplacement(text, "");
      if (bracket.group(1) == null) {
        open.pop()[1] = text.length();
      } else {
        open.push(new int[] {text.length(), 0});
        ranges.computeIfAbsent(bracket.group(1), unseen -> new ArrayList<>()).add(open.element());
      }
    }
    Document document = Splitter.split(id, bracket.appendTail(text).toString());
    int[] wordAt = new int[text.length()];
    for (int word = 0; word < document.wordCount(); word++) {
      wordAt[document.begin(word)] = word;
      wordAt[document.end(word) - 1] = word;
    }
    return of(
        document,
        ranges.values().stream()
            .map(all -> all.stream().map(r -> new Span(wordAt[r[0]], wordAt[r[1] - 1])).toList())
            .toList());
  }

  /** An entity is named by its first mention that is no pronoun. */
  public static Given of(Document document, List<List<Span>> entities) {
    List<Cluster> clusters = new ArrayList<>();
    for (List<Span> spans : entities) {
      List<Mention> mentions =
          spans.stream()
              .map(
                  span -> new Mention(span, kindOf(document, span), 1, null, Outcome.NEW, null, 1f))
              .toList();
      String name =
          mentions.stream()
              .filter(mention -> mention.kind() != Kind.PRONOUN)
              .map(mention -> document.text(mention.span()))
              .findFirst()
              .orElse(null);
      clusters.add(new Cluster(clusters.size(), Identity.named(name), null, mentions, List.of()));
    }
    return new Given(document, clusters);
  }

  public Annotated annotated() {
    return new Annotated(document, clusters, List.of(), Map.of());
  }

  public String as(ExportFormat format) {
    StringWriter out = new StringWriter();
    try {
      format.write(annotated(), 0, RewriteOptions.DEFAULT, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private static Kind kindOf(Document document, Span span) {
    if (PRONOUN.matcher(document.text(span).toLowerCase(Locale.ROOT)).matches()) {
      return Kind.PRONOUN;
    }
    return document.word(span.last()).chars().anyMatch(Character::isUpperCase)
        ? Kind.NAME
        : Kind.NOMINAL;
  }
}
