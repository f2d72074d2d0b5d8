package org.longcoref.resolve;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Mention;

/** Counts, for pairs of named entities, what bears on whether they are one. It is bounded. */
final class Encounters {
  private static final int MAX_PAIRS = 1 << 14;
  private static final int SCENE_SENTENCES = 15;
  private static final int SCENE_NAMES = 32;

  /** What has been seen of a pair. */
  static final class Tally {
    /** They were named in turn, in one scene. */
    int near;

    /** They were told apart: named in one sentence, or one spoke of the other, or answered them. */
    int apart;

    /** One was called on by name, and the other answered. */
    int answered;

    /** The scorer's probabilities, summed, that a name of one belonged to the other. */
    double linked;

    void add(Tally other) {
      near += other.near;
      apart += other.apart;
      answered += other.answered;
      linked += other.linked;
    }
  }

  /** Two entities' ids, the lower first. */
  record Pair(int one, int other) {}

  private record Sighting(Entity entity, Mention mention) {}

  private final Map<Pair, Tally> tallies = new HashMap<>();
  private final Deque<Sighting> scene = new ArrayDeque<>();
  private @Nullable Sighting lastTag;

  Map<Pair, Tally> tallies() {
    return tallies;
  }

  /** Notes whom the scorer would have given a name to, had its own entity not been there. */
  void scored(Entity own, List<Entity> entities, float[] scores) {
    double total = 1;
    for (int at = 0; at < scores.length; at++) {
      total += entities.get(at).equals(own) ? 0 : Math.exp(scores[at]);
    }
    for (int at = 0; at < scores.length; at++) {
      double probability = Math.exp(scores[at]) / total;
      if (probability > 0.1 && !entities.get(at).equals(own) && !entities.get(at).names.isEmpty()) {
        tally(own, entities.get(at)).linked += probability;
      }
    }
  }

  void linked(Mention mention, Entity entity) {
    scene.removeIf(seen -> mention.sentence() - seen.mention.sentence() > SCENE_SENTENCES);
    if (mention.voice().isTag()) {
      spoke(new Sighting(entity, mention));
    }
    if (mention.name() == null) {
      return;
    }
    // Only those named since this entity last was, so that one name is not met again and again.
    for (Iterator<Sighting> earlier = scene.descendingIterator(); earlier.hasNext(); ) {
      Sighting seen = earlier.next();
      if (seen.entity.equals(entity)) {
        earlier.remove();
        break;
      }
      Tally tally = tally(entity, seen.entity);
      tally.near++;
      // “Mrs. Hale!” he said to Ann: speech and narration may differ in what they call one person.
      boolean oneBreath =
          seen.mention.sentence() == mention.sentence()
              && seen.mention.voice().turns() == mention.voice().turns();
      tally.apart += oneBreath ? 1 : 0;
    }
    scene.addLast(new Sighting(entity, mention));
    if (scene.size() > SCENE_NAMES) {
      scene.removeFirst();
    }
  }

  /**
   * Takes a speech tag. Its quotation ended one turn ago, and the one before that three turns ago.
   */
  private void spoke(Sighting tag) {
    int turns = tag.mention.voice().turns();
    Sighting before =
        lastTag != null && lastTag.mention.voice().turns() == turns - 2 ? lastTag : null;
    lastTag = tag;
    if (tag.entity.names.isEmpty()) {
      return;
    }
    boolean goesOn = before != null && before.entity.equals(tag.entity);
    for (Sighting seen : scene) {
      int turnsAgo = turns - seen.mention.voice().turns();
      if (seen.entity.equals(tag.entity)) {
        continue;
      }
      if (tag.mention.name() != null
          && (turnsAgo == 1 || (before != null && seen.mention.equals(before.mention)))) {
        tally(tag.entity, seen.entity).apart++;
      } else if (turnsAgo == 3 && seen.mention.voice().addresses() && !goesOn) {
        tally(tag.entity, seen.entity).answered++;
      }
    }
  }

  private Tally tally(Entity one, Entity other) {
    for (int rare = 1; tallies.size() >= MAX_PAIRS; rare *= 2) {
      int limit = 2 * rare;
      tallies.values().removeIf(tally -> tally.near <= limit);
    }
    return tallies.computeIfAbsent(
        new Pair(Math.min(one.id(), other.id()), Math.max(one.id(), other.id())),
        pair -> new Tally());
  }
}
