package org.longcoref.resolve;

import java.io.Serializable;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;

/**
 * How mentions are chosen and linked.
 *
 * @param recall whether names bring evicted entities back, and constrain links
 * @param candidates how many of the best spans to link, per word; 0 takes those that score above 0
 * @param cast counts only with recall
 */
public record ResolveOptions(CacheSpec cache, boolean recall, double candidates, Cast cast)
    implements Serializable {
  public ResolveOptions(CacheSpec cache, boolean recall, double candidates) {
    this(cache, recall, candidates, Cast.NONE);
  }
}
