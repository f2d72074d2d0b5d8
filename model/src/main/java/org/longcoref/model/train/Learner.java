package org.longcoref.model.train;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Weights;

/** The weights being trained and their optimiser: AdamW, and a running average of the weights. */
final class Learner {
  private static final List<String> STATE =
      List.of("state.weights", "state.average", "state.mean", "state.variance");
  private static final List<String> FIXED = List.of("heads.shift", "heads.scale");
  private static final double WEIGHT_DECAY = 0.05;
  private static final int WARM_UP_STEPS = 60;

  /** The average looks back over about this share of the steps so far. */
  private static final double AVERAGED_SHARE = 0.15;

  private final Script script;
  private final Map<String, int[]> shapes = new LinkedHashMap<>();

  Learner(Script script, Map<String, Weights> initial, Recipe recipe, int frozenLayers) {
    this.script = script;
    int total = initial.values().stream().mapToInt(weights -> weights.values().length).sum();
    Weights flat = Weights.zeros(total);
    Weights rates = Weights.zeros(total);
    script.run("begin_training", recipe.dropout());
    int at = 0;
    for (Map.Entry<String, Weights> entry : initial.entrySet()) {
      String name = entry.getKey();
      float[] values = entry.getValue().values();
      int layer = FreshWeights.layerOf(name);
      boolean fixed = FIXED.contains(name) || (layer >= 0 && layer < frozenLayers);
      double rate = fixed ? 0 : layer >= 0 ? recipe.adapterRate() : recipe.rate();
      shapes.put(name, entry.getValue().shape());
      script.run(
          "enrol",
          name,
          Arrays.stream(entry.getValue().shape()).asLongStream().toArray(),
          values.length);
      System.arraycopy(values, 0, flat.values(), at, values.length);
      Arrays.fill(rates.values(), at, at + values.length, (float) rate);
      at += values.length;
    }
    script.store("state.rates", rates);
    Weights zeros = Weights.zeros(total);
    restore(
        Map.of(STATE.get(0), flat, STATE.get(1), flat, STATE.get(2), zeros, STATE.get(3), zeros));
  }

  /**
   * Computes a lesson's gradient, and gives its loss. A "seed" among the arrays turns dropout on.
   */
  float differentiate(Map<String, Object> arrays) {
    return script.floatsWithGradients("differentiate", arrays)[0];
  }

  /** Follows the last gradient, as step number {@code step}, from 0, of so many. */
  void descend(int step, int steps) {
    double rate =
        Math.min((step + 1.0) / Math.min(WARM_UP_STEPS, 1 + steps / 10), 1 - (double) step / steps);
    script.run("descend", step + 1, rate, WEIGHT_DECAY, 1 / (1 + AVERAGED_SHARE * step));
  }

  /** Makes the network answer with the averaged weights, until the next lesson. */
  void useAverage() {
    script.run("use_average");
  }

  Map<String, Weights> average() {
    float[] flat = script.fetch("state.average");
    Map<String, Weights> weights = new LinkedHashMap<>();
    int at = 0;
    for (Map.Entry<String, int[]> entry : shapes.entrySet()) {
      Weights part = Weights.zeros(entry.getValue());
      System.arraycopy(flat, at, part.values(), 0, part.values().length);
      at += part.values().length;
      weights.put(entry.getKey(), part);
    }
    return weights;
  }

  Map<String, Weights> state() {
    Map<String, Weights> state = new LinkedHashMap<>();
    for (String name : STATE) {
      float[] values = script.fetch(name);
      state.put(name, new Weights(new int[] {values.length}, values));
    }
    return state;
  }

  void restore(Map<String, Weights> state) {
    STATE.forEach(name -> script.store(name, Objects.requireNonNull(state.get(name))));
    script.floatsWithGradients("thaw", Map.of("unused", new int[1]));
  }
}
