package org.longcoref.odds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Fits log odds to examples, by logistic regression with AdaGrad. */
public final class Regression {
  private static final int EPOCHS = 600;

  private record Example(Map<String, Double> features, boolean holds, double weight) {}

  private final List<Example> examples = new ArrayList<>();

  public void add(Map<String, Double> features, boolean holds, double weight) {
    examples.add(new Example(features, holds, weight));
  }

  /** The weights of the features that are kept, as {@link FittedOdds#parse} reads them. */
  public String fit(double decay, Predicate<String> kept) {
    Map<String, Double> weights = new HashMap<>();
    Map<String, Double> squares = new HashMap<>();
    FittedOdds odds = new FittedOdds(weights);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Map<String, Double> gradient = new HashMap<>();
      for (Example example : examples) {
        double error = example.weight * ((example.holds ? 1 : 0) - odds.chance(example.features));
        example.features.forEach((name, value) -> gradient.merge(name, error * value, Double::sum));
      }
      gradient.forEach(
          (name, sum) -> {
            double slope = sum - decay * weights.getOrDefault(name, 0.0);
            weights.merge(
                name,
                0.5 * slope / Math.sqrt(1e-6 + squares.merge(name, slope * slope, Double::sum)),
                Double::sum);
          });
    }
    return weights.keySet().stream()
        .filter(kept)
        .sorted()
        .map(name -> String.format(Locale.ROOT, "%s\t%.2f\n", name, weights.get(name)))
        .collect(Collectors.joining());
  }
}
