package org.longcoref.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Evicts the least frequent entity. It always admits, or no late entity could gain a mention. */
final class LfuCache<E extends Cacheable> implements EntityCache<E> {
  private final Slots<E> held = new Slots<>();
  private final int capacity;
  private final Consumer<E> onEviction;
  private long turn;

  LfuCache(int capacity, Consumer<E> onEviction) {
    this.capacity = capacity;
    this.onEviction = onEviction;
  }

  @Override
  public List<E> entities() {
    return held.appendTo(new ArrayList<>(held.size()));
  }

  @Override
  public Tier tierOf(E entity) {
    return held.holds(entity) ? Tier.GLOBAL : Tier.ABSENT;
  }

  @Override
  public void touch(E entity) {
    if (held.size() == capacity && !held.holds(entity)) {
      onEviction.accept(held.removeFirst().entity());
    }
    held.put(entity, entity.mentionCount(), turn++);
  }
}
