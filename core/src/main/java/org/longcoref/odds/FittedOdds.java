package org.longcoref.odds;

import java.util.Map;
import java.util.stream.Collectors;

/** Log odds as a sum of named features, each times its fitted weight. */
public record FittedOdds(Map<String, Double> weights) {
  /** A line has a feature's name, a tab and its weight. */
  public static FittedOdds parse(String text) {
    return new FittedOdds(
        text.lines()
            .map(line -> line.split("\t", -1))
            .collect(Collectors.toMap(cells -> cells[0], cells -> Double.valueOf(cells[1]))));
  }

  public double sum(Map<String, Double> features) {
    double sum = 0;
    for (Map.Entry<String, Double> feature : features.entrySet()) {
      sum += feature.getValue() * weights.getOrDefault(feature.getKey(), 0.0);
    }
    return sum;
  }

  public double chance(Map<String, Double> features) {
    return 1 / (1 + Math.exp(-sum(features)));
  }
}
