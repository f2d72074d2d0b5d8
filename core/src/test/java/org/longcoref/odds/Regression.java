package org.longcoref.odds;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Fits log odds to examples, by logistic regression with AdaGrad. */
public final class Regression {
  private static final int EPOCHS = 600;

  @SuppressWarnings("ArrayRecordComponent")
  private record Example(int[] features, double[] values, boolean holds, double weight) {}

  private final Map<String, Integer> numbers = new TreeMap<>();
  private final List<Example> examples = new ArrayList<>();

  public void add(Map<String, Double> features, boolean holds, double weight) {
    examples.add(
        new Example(
            features.keySet().stream()
                .mapToInt(name -> numbers.computeIfAbsent(name, unseen -> numbers.size()))
                .toArray(),
            features.values().stream().mapToDouble(Double::doubleValue).toArray(),
            holds,
            weight));
  }

  /** The weights of the features that are kept, as {@link FittedOdds#parse} reads them. */
  public String fit(double decay, Predicate<String> kept) {
    double[] weights = new double[numbers.size()];
    double[] squares = new double[weights.length];
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      double[] gradient = gradientAt(weights);
      for (int feature = 0; feature < weights.length; feature++) {
        double slope = gradient[feature] - decay * weights[feature];
        squares[feature] += slope * slope;
        weights[feature] += 0.5 * slope / Math.sqrt(1e-6 + squares[feature]);
      }
    }
    return numbers.entrySet().stream()
        .filter(feature -> kept.test(feature.getKey()))
        .map(
            feature ->
                String.format(
                    Locale.ROOT, "%s\t%.2f\n", feature.getKey(), weights[feature.getValue()]))
        .collect(Collectors.joining());
  }

  private double[] gradientAt(double[] weights) {
    double[] gradient = new double[weights.length];
    for (Example example : examples) {
      double odds = 0;
      for (int at = 0; at < example.features.length; at++) {
        odds += weights[example.features[at]] * example.values[at];
      }
      double error = example.weight * ((example.holds ? 1 : 0) - 1 / (1 + Math.exp(-odds)));
      for (int at = 0; at < example.features.length; at++) {
        gradient[example.features[at]] += error * example.values[at];
      }
    }
    return gradient;
  }
}
