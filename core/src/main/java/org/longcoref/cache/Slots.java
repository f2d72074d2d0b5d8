package org.longcoref.cache;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Entities in the order in which they would leave: the lowest rank first, then the earliest turn.
 *
 * <p>Every policy is a choice of rank: none for recency, the mention count for frequency, the last
 * word for distance, the next use for Belady's rule. A rank is read once, when the entity is put.
 */
final class Slots<E> {
  /** No two slots of one {@code Slots} may share a turn. */
  record Slot<E>(E entity, int rank, long turn) {}

  private final IdentityHashMap<E, Slot<E>> byEntity = new IdentityHashMap<>();
  private final NavigableSet<Slot<E>> byDeparture = new TreeSet<>(Slots::compare);

  int size() {
    return byEntity.size();
  }

  boolean isEmpty() {
    return byEntity.isEmpty();
  }

  boolean holds(E entity) {
    return byEntity.containsKey(entity);
  }

  /** Adds an entity, or moves it if it is held. */
  void put(E entity, int rank, long turn) {
    Slot<E> slot = new Slot<>(entity, rank, turn);
    Slot<E> old = byEntity.put(entity, slot);
    if (old != null) {
      byDeparture.remove(old);
    }
    byDeparture.add(slot);
  }

  void remove(E entity) {
    Slot<E> old = byEntity.remove(entity);
    if (old != null) {
      byDeparture.remove(old);
    }
  }

  int lowestRank() {
    return byDeparture.first().rank();
  }

  Slot<E> removeFirst() {
    Slot<E> first = byDeparture.first();
    remove(first.entity());
    return first;
  }

  /** Appends the entities, the last to leave first. */
  List<E> appendTo(List<E> entities) {
    byDeparture.descendingIterator().forEachRemaining(slot -> entities.add(slot.entity()));
    return entities;
  }

  private static int compare(Slot<?> one, Slot<?> other) {
    return one.rank != other.rank
        ? Integer.compare(one.rank, other.rank)
        : Long.compare(one.turn, other.turn);
  }
}
