package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cache.EntityCache;
import org.longcoref.mention.Mention;

/**
 * Runs labelled mentions through a cache, and lists every choice that the scorer would face, so
 * that a trainer can score them all at once (section 3.3 of Guo et al.).
 *
 * <p>A pair is a mention and a cached entity, which is known by its latest mention. Mentions are
 * known by their place in the list.
 */
public final class Rehearsal {
  private final IntStream.Builder pairs = IntStream.builder();
  private final IntStream.Builder features = IntStream.builder();
  private final int[] previous;

  /**
   * @param labels each mention's true entity
   * @param noise the share of mentions that are then filed wrongly, as the model's own would be
   */
  public Rehearsal(
      List<Mention> mentions,
      List<Integer> labels,
      CacheSpec spec,
      int featureCount,
      double noise,
      RandomGenerator random) {
    EntityCache<Entity> cache = spec.create(evicted -> {});
    PairFeatures describe = new PairFeatures(featureCount);
    Map<Integer, Entity> byLabel = new HashMap<>();
    List<Integer> labelOfEntity = new ArrayList<>();
    int[] row = new int[featureCount];
    int firstNumber = mentions.isEmpty() ? 0 : mentions.get(0).number();
    previous = new int[mentions.size()];
    for (int at = 0; at < mentions.size(); at++) {
      Mention mention = mentions.get(at);
      int label = labels.get(at);
      cache.advanceTo(mention.span().first());
      List<Entity> held = cache.entities();
      for (int slot = 0; slot < held.size(); slot++) {
        Entity entity = held.get(slot);
        pairs
            .add(at)
            .add(slot)
            .add(entity.last().number() - firstNumber)
            .add(labelOfEntity.get(entity.id()) == label ? 1 : 0);
        describe.write(mention, entity, row, 0);
        Arrays.stream(row).forEach(features);
      }
      Entity entity = byLabel.get(label);
      if (entity != null && mention.name() == null && random.nextDouble() < noise) {
        entity = lookalike(mention, entity, held);
      }
      if (entity == null) {
        entity = new Entity(labelOfEntity.size(), mention);
        labelOfEntity.add(label);
        byLabel.putIfAbsent(label, entity);
      }
      previous[at] = entity.mentionCount() == 0 ? -1 : entity.last().number() - firstNumber;
      entity.add(mention);
      cache.touch(entity);
    }
  }

  /** For each pair: the mention, the entity's slot, its latest mention, and 1 if they corefer. */
  public int[] pairs() {
    return pairs.build().toArray();
  }

  public int[] features() {
    return features.build().toArray();
  }

  /** For each mention, the one before it in its entity, or -1. */
  public int[] previous() {
    return previous;
  }

  /** The likeliest mistake: the latest other entity with such a mention, or else a new one. */
  private static @Nullable Entity lookalike(Mention mention, Entity right, List<Entity> held) {
    Entity latest = null;
    for (Entity entity : held) {
      if (!entity.equals(right)
          && entity.formCounts[mention.form().index()] > 0
          && (latest == null || entity.lastWord() > latest.lastWord())) {
        latest = entity;
      }
    }
    return mention.form().isPronoun() ? latest : null;
  }
}
