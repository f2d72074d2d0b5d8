package org.longcoref.cache;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.longcoref.cache.EntityCache.Tier;

/**
 * Each policy's rule in the plainest code, with lists and searches, to hold the real ones against.
 */
final class NaiveCache {
  /** Equal to every other, since a cache must tell entities apart by identity. */
  static final class Entity implements Cacheable {
    final int number;
    int mentionCount;
    int lastWord;
    int lastUse;

    Entity(int number) {
      this.number = number;
    }

    @Override
    public int mentionCount() {
      return mentionCount;
    }

    @Override
    public int lastWord() {
      return lastWord;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Entity;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  private static final Comparator<Entity> RAREST =
      Comparator.<Entity>comparingInt(entity -> entity.mentionCount)
          .thenComparingInt(entity -> entity.lastUse);

  final List<Entity> local = new ArrayList<>();
  final List<Entity> global = new ArrayList<>();
  final List<Entity> evicted = new ArrayList<>();
  int promotions;
  private final CacheSpec spec;

  NaiveCache(CacheSpec spec) {
    this.spec = spec;
  }

  Tier tierOf(Entity entity) {
    if (global.stream().anyMatch(held -> held.number == entity.number)) {
      return Tier.GLOBAL;
    }
    return local.stream().anyMatch(held -> held.number == entity.number) ? Tier.LOCAL : Tier.ABSENT;
  }

  void advanceTo(int word) {
    if (spec.policy() == CacheSpec.Policy.DISTANCE) {
      for (Entity entity : List.copyOf(local)) {
        if (word - entity.lastWord > (entity.mentionCount == 1 ? 1 : 2) * spec.size()) {
          local.removeIf(held -> held.number == entity.number);
          evicted.add(entity);
        }
      }
    }
  }

  void touch(Entity entity) {
    if (tierOf(entity) == Tier.GLOBAL) {
      return;
    }
    local.removeIf(held -> held.number == entity.number);
    switch (spec.policy()) {
      case UNBOUNDED, DISTANCE -> local.add(entity);
      case LRU -> evicted.addAll(intoLocal(entity));
      case DUAL -> intoGlobal(entity).forEach(loser -> evicted.addAll(intoLocal(loser)));
      case DUAL_LFIRST -> intoLocal(entity).forEach(oldest -> evicted.addAll(intoGlobal(oldest)));
      case LFU -> {
        global.sort(RAREST);
        if (global.size() == spec.size()) {
          evicted.add(global.remove(0));
        }
        global.add(entity);
      }
      case OPTIMAL -> throw new UnsupportedOperationException();
    }
  }

  private List<Entity> intoLocal(Entity entity) {
    local.add(entity);
    return local.size() > spec.size() ? List.of(local.remove(0)) : List.of();
  }

  private List<Entity> intoGlobal(Entity entity) {
    if (global.size() < spec.globalSize()) {
      global.add(entity);
      return List.of();
    }
    global.sort(RAREST);
    if (!global.isEmpty() && entity.mentionCount > global.get(0).mentionCount) {
      promotions++;
      return List.of(global.set(0, entity));
    }
    return List.of(entity);
  }
}
