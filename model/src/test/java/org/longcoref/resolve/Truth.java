package org.longcoref.resolve;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.longcoref.mention.Form;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/**
 * Which labelled entity a found mention is of. The corpora disagree on where a phrase ends, so its
 * ends need not match.
 */
final class Truth {
  static final int NONE = -1;

  private final Document document;
  private final Map<Span, Integer> entities = new LinkedHashMap<>();

  Truth(LabelledDocument gold) {
    document = gold.document();
    for (int entity = 0; entity < gold.entities().size(); entity++) {
      for (Span span : gold.clusters().get(entity)) {
        entities.putIfAbsent(span, entity);
      }
    }
  }

  int entityOf(Span found) {
    if (entities.containsKey(found) || isPronoun(found)) {
      return entities.getOrDefault(found, NONE);
    }
    return entities.keySet().stream()
        .filter(
            span ->
                !isPronoun(span) && (overlap(span, found) >= 0.5 || span.first() == found.first()))
        .max(Comparator.comparingDouble(span -> overlap(span, found)))
        .map(entities::get)
        .orElse(NONE);
  }

  Stream<Span> mentionsOf(int entity) {
    return entities.keySet().stream().filter(span -> entities.get(span) == entity);
  }

  private boolean isPronoun(Span span) {
    return Form.ofPronoun(document.text(span).toLowerCase(Locale.ROOT)) != null;
  }

  private static double overlap(Span one, Span other) {
    return (Math.min(one.last(), other.last()) - Math.max(one.first(), other.first()) + 1.0)
        / (Math.max(one.last(), other.last()) - Math.min(one.first(), other.first()) + 1);
  }
}
