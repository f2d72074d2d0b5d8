package org.longcoref.model.train;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.torch.Weights;
import org.longcoref.model.vectors.VectorShape;
import org.longcoref.resolve.PairFeatures;

/** The weights of a model that has learned nothing, by name. */
public final class FreshWeights {
  private static final int EDGE_WIDTH = 64;
  private static final int DISTANCES = 20;

  private final Map<String, Weights> weights = new LinkedHashMap<>();
  private final Random random;

  private FreshWeights(long seed) {
    random = new Random(seed);
  }

  /** The heads, and adapters of this rank on the top so many layers. */
  public static Map<String, Weights> of(
      VectorShape shape, EncoderConfig encoder, int adaptedLayers, int rank, long seed) {
    FreshWeights fresh = new FreshWeights(seed);
    fresh.finder(shape, encoder.width());
    fresh.linker(shape);
    for (int layer = shape.layers() - adaptedLayers; layer < shape.layers(); layer++) {
      fresh.adapter(layer + ".qkv", encoder.width(), 3 * encoder.width(), rank);
      fresh.adapter(layer + ".mix", encoder.width(), encoder.width(), rank);
      fresh.adapter(layer + ".expand", encoder.width(), encoder.innerWidth(), rank);
      fresh.adapter(layer + ".contract", encoder.innerWidth(), encoder.width(), rank);
    }

    return fresh.weights;
  }

  /** The layer of an adapter's tensor; -1 for one of the heads. */
  static int layerOf(String name) {
    return name.startsWith("adapters.") ? Integer.parseInt(name.split("\\.", -1)[1]) : -1;
  }

  private void finder(VectorShape shape, int encoderWidth) {
    int hidden = 2 * shape.width();
    constant("heads.shift", 0, encoderWidth);
    constant("heads.scale", 1, encoderWidth);
    dense("heads.edges", 2 * encoderWidth, hidden);
    List.of("opens", "closes", "holds", "held")
        .forEach(name -> dense("heads." + name, hidden, EDGE_WIDTH + 1));
    constant("heads.width_prior", -4, shape.maxWords()); // Nearly every span is no mention.
    dense("heads.salience", encoderWidth, 1);
    dense("heads.span", 3 * encoderWidth, hidden);
    dense("heads.whole", 3 * hidden, shape.keyWidth());
    constant("heads.whole_width", 0, shape.maxWords(), shape.keyWidth());
    dense("heads.second", shape.keyWidth(), 1);
    if (!shape.types().isEmpty()) {
      dense("heads.type", hidden, shape.types().size());
    }
  }

  private void linker(VectorShape shape) {
    int width = shape.width();
    dense("heads.vector", 2 * width, width);
    constant("heads.vector_norm.weight", 1, width);
    constant("heads.vector_norm.bias", 0, width);
    dense("linker.gate", width, shape.stateWidth());
    constant("linker.keep", 0, shape.stateWidth());
    dense("linker.ask", width, width);
    List.of("trait", "own", "latest")
        .forEach(name -> dense("linker." + name, width, shape.scorerWidth()));
    dense("linker.new", width, 1);
    normal("linker.out", 1 / Math.sqrt(3.0 * shape.scorerWidth()), shape.scorerWidth());
    normal("linker.features", 0.1, PairFeatures.tableRows(shape.features()), shape.scorerWidth());
    constant("linker.shortcut", 0, PairFeatures.tableRows(shape.features()), 1);

    List.of("query", "key").forEach(name -> dense("heads." + name, 2 * width, shape.keyWidth()));
    Weights distance = Weights.zeros(DISTANCES);
    for (int step = 0; step < DISTANCES; step++) {
      distance.values()[step] = -0.3f * step;
    }
    weights.put("heads.distance", distance);
  }

  /** An adapter begins by changing nothing. */
  private void adapter(String product, int inputs, int outputs, int rank) {
    normal("adapters." + product + ".down", 1 / Math.sqrt(inputs), rank, inputs);
    constant("adapters." + product + ".up", 0, outputs, rank);
  }

  private void dense(String name, int inputs, int outputs) {
    normal(name + ".weight", 1 / Math.sqrt(3.0 * inputs), outputs, inputs);
    constant(name + ".bias", 0, outputs);
  }

  private void normal(String name, double deviation, int... shape) {
    Weights tensor = Weights.zeros(shape);
    for (int at = 0; at < tensor.values().length; at++) {
      tensor.values()[at] = (float) (deviation * random.nextGaussian());
    }
    weights.put(name, tensor);
  }

  private void constant(String name, float value, int... shape) {
    Weights tensor = Weights.zeros(shape);
    Arrays.fill(tensor.values(), value);
    weights.put(name, tensor);
  }
}
