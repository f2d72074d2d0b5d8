package org.longcoref.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A document with its known entities. */
public record LabelledDocument(Document document, List<Entity> entities) {
  /** An entity's mentions, in order, and its type if the corpus gives one. */
  public record Entity(List<Span> mentions, @Nullable String type) {}

  public List<List<Span>> clusters() {
    return entities.stream().map(Entity::mentions).toList();
  }
}
