package org.longcoref.model.heads;

import org.longcoref.resolve.LinkScorer;

/**
 * Scores the mentions that its own heads have found, and keeps the entities' vectors meanwhile. It
 * is for one thread.
 */
public interface Linker extends LinkScorer, AutoCloseable {
  /** Says which batch the next mentions come from. */
  void turnTo(Heads.Found found);

  /** Those spent so far on scoring mentions against entities. */
  long multiplyAccumulates();

  @Override
  default void close() {}
}
