package org.longcoref.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * Keeps the entities of highest rank, and among equals the most recent. With one rank for all this
 * is LRU; ranked by how soon they return it is Belady's rule, which may decline the newcomer.
 */
final class RankedCache<E extends Cacheable> implements EntityCache<E> {
  private final Slots<E> held = new Slots<>();
  private final int capacity;
  private final ToIntFunction<E> rank;
  private final Consumer<E> onEviction;
  private long turn;

  RankedCache(int capacity, ToIntFunction<E> rank, Consumer<E> onEviction) {
    this.capacity = capacity;
    this.rank = rank;
    this.onEviction = onEviction;
  }

  @Override
  public List<E> entities() {
    return held.appendTo(new ArrayList<>(held.size()));
  }

  @Override
  public Tier tierOf(E entity) {
    return held.holds(entity) ? Tier.LOCAL : Tier.ABSENT;
  }

  @Override
  public void touch(E entity) {
    held.put(entity, rank.applyAsInt(entity), turn++);
    if (held.size() > capacity) {
      onEviction.accept(held.removeFirst().entity());
    }
  }
}
