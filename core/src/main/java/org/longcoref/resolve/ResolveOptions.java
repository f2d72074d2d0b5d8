package org.longcoref.resolve;

import java.io.Serializable;
import org.longcoref.cache.CacheSpec;

/**
 * How mentions are chosen and linked.
 *
 * @param recall whether names bring evicted entities back, and constrain links
 * @param candidates how many of the best spans to link, per word; 0 takes those that score above 0
 */
public record ResolveOptions(CacheSpec cache, boolean recall, double candidates)
    implements Serializable {}
