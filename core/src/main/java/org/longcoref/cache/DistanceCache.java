package org.longcoref.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Xia et al.'s rule: a singleton leaves after some words of silence, any entity after twice that.
 */
final class DistanceCache<E extends Cacheable> implements EntityCache<E> {
  private final Slots<E> singletons = new Slots<>();
  private final Slots<E> repeated = new Slots<>();
  private final int distance;
  private final Consumer<E> onEviction;
  private long turn;

  DistanceCache(int distance, Consumer<E> onEviction) {
    this.distance = distance;
    this.onEviction = onEviction;
  }

  @Override
  public List<E> entities() {
    List<E> entities = new ArrayList<>(repeated.size() + singletons.size());
    return singletons.appendTo(repeated.appendTo(entities));
  }

  @Override
  public Tier tierOf(E entity) {
    return singletons.holds(entity) || repeated.holds(entity) ? Tier.LOCAL : Tier.ABSENT;
  }

  @Override
  public void advanceTo(int word) {
    evictBefore((long) word - distance, singletons);
    evictBefore(word - 2L * distance, repeated);
  }

  @Override
  public void touch(E entity) {
    singletons.remove(entity);
    (entity.mentionCount() > 1 ? repeated : singletons).put(entity, entity.lastWord(), turn++);
  }

  private void evictBefore(long word, Slots<E> slots) {
    while (!slots.isEmpty() && slots.lowestRank() < word) {
      onEviction.accept(slots.removeFirst().entity());
    }
  }
}
