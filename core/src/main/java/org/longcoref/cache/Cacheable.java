package org.longcoref.cache;

/** What a cache knows of an entity. Caches compare entities by identity. */
public interface Cacheable {
  /** Mentions over the whole document so far, the one that touches it included. */
  int mentionCount();

  /** The first word of its latest mention. */
  int lastWord();
}
