package org.longcoref.model.heads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer.Question;

/**
 * Keeps entities' vectors in the numbered slots of a table on the device. A released entity's slot
 * is used again.
 */
public abstract class ScriptLinker implements Linker {
  /** Mentions whose vectors are rows of a table on the device. */
  public record Table(List<List<Candidate>> candidates, Value rows) implements Heads.Found {
    @Override
    public void close() {
      rows.close();
    }
  }

  private final Map<Entity, Integer> slots = new HashMap<>();
  private final Deque<Integer> free = new ArrayDeque<>();

  private @Nullable Value table;
  private int reserved;
  private long pairs;

  @Override
  public final void turnTo(Heads.Found found) {
    table = ((Table) found).rows();
  }

  @Override
  public final float[] score(Question question) {
    pairs += question.entities().size();
    return question.entities().isEmpty()
        ? new float[0]
        : scorePairs(question, Objects.requireNonNull(table));
  }

  @Override
  public final void update(Entity entity, Mention mention) {
    Integer slot = slots.get(entity);
    if (slot == null) {
      slot = free.isEmpty() ? slots.size() : free.pop();
      slots.put(entity, slot);
    }
    if (slot >= reserved) {
      reserved = Math.max(128, 2 * slot);
      reserve(reserved);
    }
    apply(slot, mention, entity.mentionCount(), Objects.requireNonNull(table));
  }

  @Override
  public final void release(Entity entity) {
    int slot = slotOf(entity);
    slots.remove(entity);

    free.push(slot);
  }

  @Override
  public final long multiplyAccumulates() {
    return pairs * multiplyAccumulatesPerPair();
  }

  protected final int slotOf(Entity entity) {
    return Objects.requireNonNull(slots.get(entity));
  }

  /** Grows the table to so many slots, keeping what it holds. */
  protected abstract void reserve(int slotCount);

  /** Adds a mention to the entity in a slot, as its {@code count}-th. */
  protected abstract void apply(int slot, Mention mention, int count, Value mentionTable);

  /** The question has at least one entity. */
  protected abstract float[] scorePairs(Question question, Value mentionTable);

  protected abstract long multiplyAccumulatesPerPair();
}
