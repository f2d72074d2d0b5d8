package org.longcoref.speech;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fits the weights of the clues, by the likelihood of what is known of each speech. Speaker or
 * addressee may be unknown.
 */
final class Fitting {
  private static final double RATE = 0.5;
  private static final double DECAY = 3;
  private static final int EPOCHS = 50;

  /**
   * The conventions of print, laid out as weights are. The examples are too few to show how sure
   * these are, so the weights decay towards them and not towards 0. A paragraph has one speaker,
   * and two people take turns; hidden tags understate that, since a tag is put where it fails.
   */
  private static final String CONVENTIONS =
      """
      called\t-3\t0
      tag\t2\t0
      tag=name\t2\t0
      tag disagrees\t-4\t0
      before opener=1 in paragraph\t4\t0
      after opener=1 in paragraph\t2\t0
      same paragraph\t0\t3\t3\t0\t0\t0\t0\t0\t0
      untagged\t0\t0\t0\t3\t0\t0\t0\t0\t0
      next paragraph\t0\t-2\t-3\t0\t0\t0\t0\t0\t0
      """;

  /**
   * @param speakers the entities that would be right; null if unknown, and likewise the addressees
   */
  record Labelled(Clues.Of clues, Set<Integer> speakers, Set<Integer> addressees) {}

  /** A conversation, and how much it counts. */
  record Example(List<Labelled> speeches, double weight) {}

  private final ClueWeights weights = new ClueWeights(new TreeMap<>(), new TreeMap<>());
  private final IdentityHashMap<double[], double[]> gradients = new IdentityHashMap<>();
  private final IdentityHashMap<double[], double[]> squares = new IdentityHashMap<>();

  private final IdentityHashMap<double[], double[]> priors = new IdentityHashMap<>();

  private Fitting() {
    ClueWeights conventions = ClueWeights.parse(CONVENTIONS);
    weights.ofCandidates().putAll(conventions.ofCandidates());
    weights.ofSteps().putAll(conventions.ofSteps());
    Stream.of(weights.ofCandidates(), weights.ofSteps())
        .flatMap(table -> table.values().stream())
        .forEach(values -> priors.put(values, values.clone()));
  }

  /** By RMSProp on the whole gradient, so the order of the examples has no say. */
  static ClueWeights fit(List<Example> examples) {
    Fitting fitting = new Fitting();
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      for (Example example : examples) {
        fitting.expect(example, true);
        fitting.expect(example, false);
      }
      fitting.climb(RATE * (EPOCHS - epoch) / EPOCHS);
    }
    return fitting.weights;
  }

  static String format(ClueWeights weights) {
    return Stream.of(weights.ofCandidates(), weights.ofSteps())
        .flatMap(table -> table.entrySet().stream())
        .map(
            clue ->
                clue.getKey()
                    + Arrays.stream(clue.getValue())
                        .mapToObj(value -> String.format(Locale.ROOT, "\t%.2f", value))
                        .collect(Collectors.joining())
                    + "\n")
        .collect(Collectors.joining());
  }

  /**
   * Adds how often each clue holds where the labels are kept to, or takes away how often it does
   * where they are not.
   */
  private void expect(Example example, boolean labelled) {
    double sign = labelled ? example.weight : -example.weight;
    List<Conversation.Node> nodes = new ArrayList<>();
    for (Labelled speech : example.speeches) {
      Conversation.Node node = weights.node(speech.clues);
      for (int state = 0; labelled && state < node.weights.length; state++) {
        if (!suits(speech.speakers, node.speaker(state))
            || !suits(speech.addressees, node.addressee(state))) {
          node.weights[state] *= 1e-12;
        }
      }
      nodes.add(node);
    }
    Conversation.weigh(
        nodes,
        (speech, chances) ->
            add(weights.ofSteps(), example.speeches.get(speech).clues.sinceLast(), chances, sign));
    for (int at = 0; at < nodes.size(); at++) {
      Conversation.Node node = nodes.get(at);
      int count = node.entities.length;
      double[][] chances = new double[count][2];
      for (int state = 0; state < count * count; state++) {
        chances[state / count][0] += node.chance(state);
        chances[state % count][1] += node.chance(state);
      }
      for (int candidate = 0; candidate < count; candidate++) {
        add(
            weights.ofCandidates(),
            example.speeches.get(at).clues.byEntity().get(node.entities[candidate]),
            chances[candidate],
            sign);
      }
    }
  }

  private static boolean suits(Set<Integer> right, int entity) {
    return right == null || right.contains(entity);
  }

  private void add(Map<String, double[]> table, Set<String> clues, double[] chances, double sign) {
    for (String clue : clues) {
      double[] gradient =
          gradients.computeIfAbsent(
              table.computeIfAbsent(clue, unseen -> new double[chances.length]),
              values -> new double[values.length]);
      Arrays.setAll(gradient, at -> gradient[at] + sign * chances[at]);
    }
  }

  private void climb(double rate) {
    gradients.forEach(
        (values, gradient) -> {
          double[] seen = squares.computeIfAbsent(values, first -> new double[values.length]);
          double[] prior = priors.getOrDefault(values, new double[values.length]);
          for (int at = 0; at < values.length; at++) {
            double slope = gradient[at] - DECAY * (values[at] - prior[at]);
            seen[at] = 0.9 * seen[at] + slope * slope;
            values[at] += rate * slope / Math.sqrt(seen[at] + 1e-3);
            gradient[at] = 0;
          }
        });
  }
}
