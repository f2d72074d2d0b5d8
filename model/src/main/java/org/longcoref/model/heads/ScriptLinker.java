package org.longcoref.model.heads;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer;
import org.longcoref.resolve.Lockstep;

/**
 * Keeps entities' vectors in the numbered slots of a table on the device. A released entity's slot
 * is used again, and the updates of one step are applied together.
 */
public abstract class ScriptLinker implements Linker, LinkScorer {
  /** Mentions whose vectors are rows of a table on the device. */
  public record Table(List<List<Candidate>> candidates, Value rows) implements Heads.Found {
    @Override
    public void close() {
      rows.close();
    }
  }

  /** A mention joins the entity in a slot, as its {@code count}-th. */
  protected record Update(int slot, Mention mention, int count) {}

  private final Map<Entity, Integer> slots = new HashMap<>();
  private final Deque<Integer> free = new ArrayDeque<>();
  private final Map<Integer, Update> pending = new LinkedHashMap<>();
  private @Nullable Value table;
  private int reserved;
  private long pairs;

  @Override
  public final LinkScorer scorer() {
    return this;
  }

  @Override
  public final void link(List<Lockstep.Turn> turns, Heads.Found found) {
    table = ((Table) found).rows();
    Lockstep.link(turns, this);
    flush();
    table = null;
  }

  @Override
  public final float[][] score(List<Question> questions) {
    flush();
    int count = questions.stream().mapToInt(question -> question.entities().size()).sum();
    float[] flat =
        count == 0 ? new float[0] : scorePairs(questions, count, Objects.requireNonNull(table));
    pairs += count;
    float[][] scores = new float[questions.size()][];
    for (int question = 0, at = 0; question < scores.length; at += scores[question++].length) {
      scores[question] =
          Arrays.copyOfRange(flat, at, at + questions.get(question).entities().size());
    }
    return scores;
  }

  @Override
  public final void update(Entity entity, Mention mention) {
    Integer slot = slots.get(entity);
    if (slot == null) {
      slot = free.isEmpty() ? slots.size() : free.pop();
      slots.put(entity, slot);
    }
    pending.put(slot, new Update(slot, mention, entity.mentionCount()));
  }

  @Override
  public final void release(Entity entity) {
    int slot = slotOf(entity);
    slots.remove(entity);
    pending.remove(slot);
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

  /** No two of the updates share a slot. */
  protected abstract void apply(List<Update> updates, Value mentionTable);

  /** Scores every question's entities, in order; there are {@code count} in all, at least one. */
  protected abstract float[] scorePairs(List<Question> questions, int count, Value mentionTable);

  protected abstract long multiplyAccumulatesPerPair();

  private void flush() {
    if (pending.isEmpty()) {
      return;
    }
    if (slots.size() + free.size() > reserved) {
      reserved = Math.max(128, 2 * (slots.size() + free.size()));
      reserve(reserved);
    }
    apply(new ArrayList<>(pending.values()), Objects.requireNonNull(table));
    pending.clear();
  }
}
