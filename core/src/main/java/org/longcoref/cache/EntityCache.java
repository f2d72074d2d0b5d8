package org.longcoref.cache;

import java.util.List;

/** The entities that a mention may link to. One cache serves one document. */
public interface EntityCache<E extends Cacheable> {
  /** Where an entity is held. A cache of one part is all LOCAL, but for lfu, which is GLOBAL. */
  enum Tier {
    LOCAL,
    GLOBAL,
    ABSENT
  }

  /** The entities held, in an order that is fixed by the touches so far. */
  List<E> entities();

  Tier tierOf(E entity);

  /** Says that the next mention begins at this word, so that entities may leave by distance. */
  default void advanceTo(int word) {}

  /** Records a mention of the entity, which has already counted it. This may evict. */
  void touch(E entity);

  /** How often an entity has taken another's place in the global part. */
  default int promotions() {
    return 0;
  }
}
