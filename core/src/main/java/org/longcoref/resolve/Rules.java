package org.longcoref.resolve;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.cast.Votes;
import org.longcoref.mention.Mention;

/** What is known of entities beyond the scorer's opinion. The defaults are the paper's: nothing. */
interface Rules {
  Rules NONE = new Rules() {};

  /** An entity that scores so much less than the chosen one has no chance to speak of. */
  float NEGLIGIBLE = 10;

  /** The entities to score: the cached ones whose scores can matter, and any that are recalled. */
  default List<Entity> contenders(Mention mention, List<Entity> cached) {
    return cached;
  }

  /** The mention's entity, or null for a new one. */
  default @Nullable Entity choose(Mention mention, List<Entity> entities, float[] scores) {
    return bestAllowed(mention, entities, scores);
  }

  /** The best entity that the rules allow, if it beats a new one. */
  default @Nullable Entity bestAllowed(Mention mention, List<Entity> entities, float[] scores) {
    int best = -1;
    for (int at = 0; at < scores.length; at++) {
      if (scores[at] > (best < 0 ? 0 : scores[best]) && allows(mention, entities.get(at))) {
        best = at;
      }
    }
    return best < 0 ? null : entities.get(best);
  }

  /**
   * The scorer's belief in an entity, or for null in a new one, among the choices that are allowed.
   */
  default float chanceOf(@Nullable Entity chosen, LinkScorer.Question question, float[] scores) {
    double own = chosen == null ? 0 : scores[question.entities().indexOf(chosen)];
    double total = Math.exp(-own);
    for (int at = 0; at < scores.length; at++) {
      Entity entity = question.entities().get(at);
      if (entity.equals(chosen)
          || (scores[at] > own - NEGLIGIBLE && allows(question.mention(), entity))) {
        total += Math.exp(scores[at] - own);
      }
    }
    return (float) (1 / total);
  }

  default boolean allows(Mention mention, Entity entity) {
    return true;
  }

  /** Learns of a link, and gives the entities that it thereby stops holding. */
  default List<Entity> linked(LinkScorer.Question question, float[] scores, Entity entity) {
    return List.of();
  }

  /** Whether the entity may yet be recalled, and so must keep its vector. */
  default boolean holds(Entity entity) {
    return false;
  }

  default Votes votes() {
    return new Votes();
  }
}
