package org.longcoref.cast;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How much the linker, had a name not been held to its entity, would have given it to another. It
 * is bounded.
 */
public final class Votes {
  private static final int MOST_PAIRS = 1 << 14;

  /** Two entities' numbers, the lower first. */
  record Pair(int one, int other) {
    static Pair of(int one, int other) {
      return new Pair(Math.min(one, other), Math.max(one, other));
    }
  }

  final Map<Pair, Double> chances = new LinkedHashMap<>();

  public void add(int own, int other, double chance) {
    for (int limit = 1; chances.size() >= MOST_PAIRS; limit *= 2) {
      int slight = limit;
      chances.values().removeIf(sum -> sum < slight);
    }
    chances.merge(Pair.of(own, other), chance, Double::sum);
  }
}
