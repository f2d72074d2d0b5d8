package org.longcoref.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.longcoref.cache.Slots.Slot;

/**
 * The dual cache of Guo et al. (2023): a local part L that keeps the most recent entities, for the
 * topic at hand, and a global part G that keeps the most frequent, for those that run through the
 * document. No entity is in both. The two kinds differ in which part a newcomer is offered first.
 */
abstract sealed class DualCache<E extends Cacheable> implements EntityCache<E> {
  final Slots<E> local = new Slots<>();
  final Slots<E> global = new Slots<>();
  final Consumer<E> onEviction;
  private final int localSize;
  private final int globalSize;
  private long clock;
  private int promotions;

  private DualCache(int localSize, int globalSize, Consumer<E> onEviction) {
    this.localSize = localSize;
    this.globalSize = globalSize;
    this.onEviction = onEviction;
  }

  /** Whoever does not get, or loses, a place in G becomes L's most recent entry. */
  static final class GlobalFirst<E extends Cacheable> extends DualCache<E> {
    GlobalFirst(int localSize, int globalSize, Consumer<E> onEviction) {
      super(localSize, globalSize, onEviction);
    }

    @Override
    void place(E entity, long turn) {
      local.remove(entity);
      E loser = offerToGlobal(entity, turn);
      Slot<E> oldest = loser == null ? null : pushToLocal(loser, turn);
      if (oldest != null) {
        onEviction.accept(oldest.entity());
      }
    }
  }

  /**
   * What L evicts is offered to G, and whoever does not get, or loses, a place there is evicted.
   */
  static final class LocalFirst<E extends Cacheable> extends DualCache<E> {
    LocalFirst(int localSize, int globalSize, Consumer<E> onEviction) {
      super(localSize, globalSize, onEviction);
    }

    @Override
    void place(E entity, long turn) {
      Slot<E> oldest = pushToLocal(entity, turn);
      E loser = oldest == null ? null : offerToGlobal(oldest.entity(), oldest.turn());
      if (loser != null) {
        onEviction.accept(loser);
      }
    }
  }

  @Override
  public List<E> entities() {
    return local.appendTo(global.appendTo(new ArrayList<>(global.size() + local.size())));
  }

  @Override
  public Tier tierOf(E entity) {
    return global.holds(entity) ? Tier.GLOBAL : local.holds(entity) ? Tier.LOCAL : Tier.ABSENT;
  }

  @Override
  public void touch(E entity) {
    if (global.holds(entity)) {
      global.put(entity, entity.mentionCount(), clock++);
    } else {
      place(entity, clock++);
    }
  }

  @Override
  public int promotions() {
    return promotions;
  }

  /** Finds a place for a touched entity that is not in G. */
  abstract void place(E entity, long turn);

  /** Gives the entity that is left without a place in G, if one is. */
  final @Nullable E offerToGlobal(E entity, long turn) {
    E displaced = null;
    if (global.size() == globalSize) {
      if (global.isEmpty() || entity.mentionCount() <= global.lowestRank()) {
        return entity;
      }
      displaced = global.removeFirst().entity();
      promotions++;
    }
    global.put(entity, entity.mentionCount(), turn);
    return displaced;
  }

  /** Gives the entry that falls out of L, if one does. */
  final @Nullable Slot<E> pushToLocal(E entity, long turn) {
    local.put(entity, 0, turn);
    return local.size() > localSize ? local.removeFirst() : null;
  }
}
