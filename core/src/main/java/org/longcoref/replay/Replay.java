package org.longcoref.replay;

import java.util.stream.IntStream;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cache.Cacheable;
import org.longcoref.cache.EntityCache;
import org.longcoref.cache.EntityCache.Tier;
import org.longcoref.text.LabelledDocument;

/**
 * What a cache does with mentions whose entities are known. No model takes part.
 *
 * @param misses mentions whose entity was seen before and is no longer cached; the entity then
 *     returns, with its count
 */
public record Replay(long mentions, long localHits, long globalHits, long misses) {
  public static final Replay NONE = new Replay(0, 0, 0, 0);

  public static Replay of(LabelledDocument labelled, CacheSpec spec) {
    return of(Trace.of(labelled.clusters()), spec);
  }

  public static Replay of(Trace trace, CacheSpec spec) {

    Entity[] entities =
        IntStream.range(0, trace.entityCount()).mapToObj(n -> new Entity()).toArray(Entity[]::new);
    EntityCache<Entity> cache = spec.createForReplay(entity -> entity.nextUse, entity -> {});
    long localHits = 0;
    long globalHits = 0;
    long misses = 0;
    for (int at = 0; at < trace.length(); at++) {
      Entity entity = entities[trace.entity(at)];
      cache.advanceTo(trace.word(at));
      Tier tier = cache.tierOf(entity);
      if (tier == Tier.LOCAL) {
        localHits++;
      } else if (tier == Tier.GLOBAL) {
        globalHits++;
      } else if (entity.mentionCount > 0) {
        misses++;
      }
      entity.mentionCount++;
      entity.lastWord = trace.word(at);
      entity.nextUse = trace.nextUse(at);
      cache.touch(entity);
    }
    return new Replay(trace.length(), localHits, globalHits, misses);
  }

  public Replay plus(Replay other) {
    return new Replay(
        mentions + other.mentions,
        localHits + other.localHits,
        globalHits + other.globalHits,
        misses + other.misses);
  }

  /** Misses per 100 mentions. */
  public double missPercent() {
    return mentions == 0 ? 0 : 100.0 * misses / mentions;
  }

  private static final class Entity implements Cacheable {
    private int mentionCount;
    private int lastWord;
    private int nextUse;

    @Override
    public int mentionCount() {
      return mentionCount;
    }

    @Override
    public int lastWord() {
      return lastWord;
    }
  }
}
