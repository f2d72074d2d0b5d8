package org.longcoref.mention;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.longcoref.render.Given;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** The mentions of a text such as "{1 Omar} lost {1 his} keys.", and each one's cluster. */
public record Marked(Document document, List<Mention> mentions, Map<Span, Integer> labels) {
  public static Marked of(String marked) {
    Given given = Given.marked("marked", marked);
    Map<Span, Integer> labels = new HashMap<>();
    given
        .clusters()
        .forEach(
            cluster ->
                cluster.mentions().forEach(mention -> labels.put(mention.span(), cluster.id())));
    List<Candidate> candidates =
        labels.keySet().stream()
            .sorted(Comparator.comparingInt(Span::first).thenComparingInt(span -> -span.last()))
            .map(span -> new Candidate(span, 1, 0, null))
            .toList();
    return new Marked(
        given.document(),
        new MentionReader(new Wording(given.document(), Wording.Style.PLAIN)).read(candidates),
        labels);
  }

  /** With each mention in the entity that {@code linked} gives it. */
  public Links links(ToIntFunction<Mention> linked) {
    return new Links(
        document,
        mentions.stream()
            .map(one -> new Links.Item(one.span(), one.form(), one.name(), null))
            .toList(),
        mentions.stream().mapToInt(linked).toArray());
  }

  public int labelOf(Mention mention) {
    return labels.get(mention.span());
  }

  /** Each entity's mentions, as written. */
  public List<List<String>> clustersOf(Links links) {
    Map<Integer, List<String>> clusters = new LinkedHashMap<>();
    for (int mention = 0; mention < links.size(); mention++) {
      clusters
          .computeIfAbsent(links.entityOf(mention), first -> new ArrayList<>())
          .add(document.text(links.get(mention).span()));
    }
    return List.copyOf(clusters.values());
  }
}
