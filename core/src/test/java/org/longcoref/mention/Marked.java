package org.longcoref.mention;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
}
