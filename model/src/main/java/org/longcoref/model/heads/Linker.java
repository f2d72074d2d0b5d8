package org.longcoref.model.heads;

import java.util.List;
import org.longcoref.resolve.LinkScorer;
import org.longcoref.resolve.Lockstep;

/** Links mentions, and keeps the entities' vectors meanwhile. It is for one thread. */
public interface Linker extends AutoCloseable {
  /** Links the next mentions of some documents, which its own heads have found. */
  void link(List<Lockstep.Turn> turns, Heads.Found found);

  /** What a document's resolver asks for scores. */
  LinkScorer scorer();

  /** Those spent so far on scoring mentions against entities. */
  long multiplyAccumulates();

  @Override
  void close();
}
