package org.longcoref.resolve;

import java.util.List;
import org.longcoref.mention.Mention;

/** The model's side of linking: it keeps the entities' vectors. */
public interface LinkScorer {
  /** Which of these entities, if any, is the mention's? */
  record Question(Mention mention, List<Entity> entities) {}

  /** A score for each of its entities, against 0 for a new entity. */
  float[] score(Question question);

  /** Folds a mention into the vector of an entity that has already counted it. */
  void update(Entity entity, Mention mention);

  /** Frees the vector of an entity that will not be asked about again. */
  void release(Entity entity);
}
