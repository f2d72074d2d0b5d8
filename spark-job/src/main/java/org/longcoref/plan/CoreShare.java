package org.longcoref.plan;

import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;

/** How an embedded run spends its cores: on many units at once, or on many threads for each. */
public record CoreShare(int tasks, int threads) {
  /** The part of a unit's time that more threads are assumed not to shorten, linking above all. */
  private static final double SERIAL = 0.1;

  /** The share that would finish soonest. Tasks times threads never exceeds the cores. */
  static CoreShare best(List<Plan.Unit> longestFirst, int cores) {
    CoreShare best = new CoreShare(1, cores);
    for (int tasks = 2; tasks <= cores; tasks++) {
      CoreShare share = new CoreShare(tasks, cores / tasks);
      if (share.time(longestFirst) < best.time(longestFirst)) {
        best = share;
      }
    }
    return best;
  }

  private double time(List<Plan.Unit> units) {
    PriorityQueue<Long> busyUntil = new PriorityQueue<>(Collections.nCopies(tasks, 0L));
    units.forEach(unit -> busyUntil.add(busyUntil.remove() + unit.words()));
    return Collections.max(busyUntil) * (SERIAL + (1 - SERIAL) / threads);
  }
}
