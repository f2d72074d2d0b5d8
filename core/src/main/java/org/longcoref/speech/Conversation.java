package org.longcoref.speech;

import java.util.Arrays;
import java.util.List;

/**
 * Chooses speakers and addressees jointly, by a chain over the speeches (a conditional random
 * field).
 *
 * <p>A state is a pair, so that "they take turns" is a single step, however long an exchange goes
 * without a name.
 */
final class Conversation {
  /**
   * The new speaker is the last speaker, the last addressee or another; and likewise the new
   * addressee.
   */
  static final int STEPS = 9;

  /** A state with less of the best one's weight is not followed. */
  private static final double NEGLIGIBLE = 1e-6;

  /**
   * One speech. A state's number is its speaker's place among the candidates times their count,
   * plus its addressee's.
   */
  static final class Node {
    final int[] entities;
    final double[] weights;
    final double[] stepWeights = new double[STEPS];
    final double[] forward;
    final double[] backward;

    /**
     * Takes the log odds of each candidate as speaker and as addressee, and of each kind of step to
     * this speech.
     */
    Node(int[] entities, double[] speaking, double[] listening, double[] steps) {
      int count = entities.length;
      this.entities = entities;
      this.weights = new double[count * count];
      this.forward = new double[count * count];
      this.backward = new double[count * count];
      for (int state = 0; state < weights.length; state++) {
        boolean toOneself =
            state / count == state % count && entities[state % count] != Clues.NOBODY;
        weights[state] =
            toOneself ? 0 : Math.exp(speaking[state / count] + listening[state % count]);
      }
      Arrays.setAll(stepWeights, step -> Math.exp(steps[step]));
    }

    int speaker(int state) {
      return entities[state / entities.length];
    }

    int addressee(int state) {
      return entities[state % entities.length];
    }

    /** Once the conversation has been weighed. */
    double chance(int state) {
      return forward[state] * backward[state];
    }
  }

  /** Is told the chance of each kind of step to a speech. */
  interface Steps {
    void accept(int speech, double[] chances);
  }

  private Conversation() {}

  static void weigh(List<Node> nodes, Steps steps) {
    double[] totals = new double[nodes.size()];
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      Arrays.fill(node.forward, at == 0 ? 1 : 0);
      if (at > 0) {
        Node last = nodes.get(at - 1);
        eachStep(
            last,
            node,
            (from, to, step) -> node.forward[to] += last.forward[from] * node.stepWeights[step]);
      }
      Arrays.setAll(node.forward, state -> node.forward[state] * node.weights[state]);
      double total = Arrays.stream(node.forward).sum();
      Arrays.setAll(node.forward, state -> node.forward[state] / total);
      totals[at] = total;
    }
    Arrays.fill(nodes.get(nodes.size() - 1).backward, 1);
    for (int at = nodes.size() - 1; at > 0; at--) {
      Node node = nodes.get(at);
      Node last = nodes.get(at - 1);
      double total = totals[at];
      double[] chances = new double[STEPS];
      Arrays.fill(last.backward, 0);
      eachStep(
          last,
          node,
          (from, to, step) -> {
            double onward = node.stepWeights[step] * node.weights[to] * node.backward[to] / total;
            last.backward[from] += onward;
            chances[step] += last.forward[from] * onward;
          });
      steps.accept(at, chances);
    }
  }

  private interface Step {
    void take(int from, int to, int step);
  }

  private static void eachStep(Node last, Node next, Step visit) {
    int count = next.entities.length;
    int[] relation = new int[count];
    for (int from = 0; from < last.forward.length; from++) {
      if (last.forward[from] < NEGLIGIBLE) {
        continue;
      }
      for (int candidate = 0; candidate < count; candidate++) {
        int entity = next.entities[candidate];
        relation[candidate] =
            entity == last.speaker(from) ? 0 : entity == last.addressee(from) ? 1 : 2;
      }
      for (int speaker = 0; speaker < count; speaker++) {
        for (int addressee = 0; addressee < count; addressee++) {
          int step = 3 * relation[speaker] + relation[addressee];
          // Only nobody speaks to themselves. As a step of its own, that would swallow an exchange.
          visit.take(from, speaker * count + addressee, step == 0 ? STEPS - 1 : step);
        }
      }
    }
  }
}
