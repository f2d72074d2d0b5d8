package org.longcoref.mention;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * A whole document's mentions, in order, and the entity of each. The passes after linking change
 * only the latter.
 */
public final class Links {
  /** What those passes need of a mention. */
  public record Item(Span span, Form form, @Nullable Name name, @Nullable String type) {
    /** A model with no types does not say. */
    public boolean isOfAThing() {
      return type != null && !Candidate.isOfACharacter(type);
    }
  }

  private final Document document;
  private final List<Item> items;
  private final int[] entities;
  private int entityCount;

  /** Takes both without copying. */
  public Links(Document document, List<Item> items, int[] entities) {
    this.document = document;
    this.items = items;
    this.entities = entities;
    this.entityCount = IntStream.of(entities).max().orElse(-1) + 1;
  }

  /** The same mentions, to be moved apart from these. */
  public Links copy() {
    return new Links(document, items, entities.clone());
  }

  public Document document() {
    return document;
  }

  public int size() {
    return items.size();
  }

  public Item get(int mention) {
    return items.get(mention);
  }

  public int entityOf(int mention) {
    return entities[mention];
  }

  /** More than any entity's number. */
  public int entityCount() {
    return entityCount;
  }

  public int newEntity() {
    return entityCount++;
  }

  public void move(int mention, int entity) {
    entities[mention] = entity;
  }

  /** The number of the first mention that begins at this word or later. */
  public int firstFrom(int word) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (items.get(middle).span().first() < word) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The mentions that begin within these words. */
  public IntStream within(Span words) {
    return IntStream.range(firstFrom(words.first()), firstFrom(words.last() + 1));
  }
}
