package org.longcoref.speech;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The fitted log odds of each clue: two for a candidate's, as speaker and as addressee, and one for
 * each kind of step for a step's.
 */
record ClueWeights(Map<String, double[]> ofCandidates, Map<String, double[]> ofSteps) {
  /** A line has a clue's name and its weights, parted by tabs. */
  static ClueWeights parse(String text) {
    ClueWeights weights = new ClueWeights(new HashMap<>(), new HashMap<>());
    text.lines()
        .map(line -> line.split("\t", -1))
        .forEach(
            cells -> {
              double[] values = Stream.of(cells).skip(1).mapToDouble(Double::parseDouble).toArray();
              (values.length == Conversation.STEPS ? weights.ofSteps : weights.ofCandidates)
                  .put(cells[0], values);
            });
    return weights;
  }

  Conversation.Node node(Clues.Of clues) {
    List<double[]> sums =
        clues.byEntity().values().stream().map(features -> sum(ofCandidates, features, 2)).toList();
    return new Conversation.Node(
        clues.byEntity().keySet().stream().mapToInt(Integer::intValue).toArray(),
        sums.stream().mapToDouble(sum -> sum[0]).toArray(),
        sums.stream().mapToDouble(sum -> sum[1]).toArray(),
        sum(ofSteps, clues.sinceLast(), Conversation.STEPS));
  }

  private static double[] sum(Map<String, double[]> table, Set<String> features, int width) {
    double[] sum = new double[width];
    for (String feature : features) {
      double[] values = table.get(feature);
      for (int at = 0; values != null && at < width; at++) {
        sum[at] += values[at];
      }
    }
    return sum;
  }
}
