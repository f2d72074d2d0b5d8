package org.longcoref.model.importer;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.longdoc.LongdocShape;
import org.longcoref.model.torch.Weights;

/**
 * Rearranges a checkpoint's heads as longdoc.torchscript wants them. First layers are cut into a
 * part for each of their inputs, and a part whose input is a row of a small table is applied to the
 * table here, once. Every tensor's shape is checked on the way.
 */
final class LongdocWeights {
  private static final String FINDER = "mention_proposer.";
  private static final String MEMORY = "memory_net.";
  private static final int BUCKETS = 10;

  /** Linear, ReLU, dropout, linear. */
  private record Mlp(Weights first, Weights bias, Weights out, Weights outBias) {}

  private final Map<String, Weights> checkpoint;
  private final LongdocSettings settings;
  private final LongdocShape shape;
  private final int embedding;
  private final Map<String, Weights> heads = new LinkedHashMap<>();

  private LongdocWeights(
      Map<String, Weights> checkpoint, LongdocSettings settings, int encoderWidth) {
    this.checkpoint = checkpoint;
    this.settings = settings;
    this.shape = settings.shape(encoderWidth);
    this.embedding = settings.size("mention_params.emb_size", 1);
  }

  static Map<String, Weights> convert(
      Map<String, Weights> checkpoint,
      LongdocSettings settings,
      int encoderWidth,
      @Nullable String genre) {
    LongdocWeights weights = new LongdocWeights(checkpoint, settings, encoderWidth);
    weights.finder(encoderWidth);
    weights.linker(genre);
    if (settings.hasGate()) {
      weights.gate();
    }
    return weights.heads;
  }

  /** A span is [first piece; last piece; width; attended pieces]. */
  private void finder(int piece) {
    int hidden = settings.size("mention_params.mlp_size", 1);
    put("salience.weight", tensor(FINDER + "mention_attn.weight", 1, piece));
    put("salience.bias", tensor(FINDER + "mention_attn.bias", 1));
    Weights widths = tensor(FINDER + "span_width_embeddings.weight", shape.maxPieces(), embedding);
    put("widths", widths);
    Mlp span = mlp(FINDER + "mention_mlp", shape.width(), hidden);
    put("span.first", columns(span.first, 0, piece));
    put("span.last", columns(span.first, piece, piece));
    put("span.widths", linear(widths, columns(span.first, 2 * piece, embedding), span.bias));
    put("span.attended", columns(span.first, 2 * piece + embedding, piece));
    putOut("span", span);

    Mlp prior = mlp(FINDER + "span_width_mlp", embedding, hidden);
    Weights priorWidths =
        tensor(FINDER + "span_width_prior_embeddings.weight", shape.maxPieces(), embedding);
    put(
        "width_prior",
        linear(relu(linear(priorWidths, prior.first, prior.bias)), prior.out, prior.outBias));
  }

  /** A pair is [entity; mention; their product; distance; count], and then any genre. */
  private void linker(@Nullable String genre) {
    int width = shape.width();
    int feature = settings.size("memory.emb_size", 1);
    int genreColumn = 3 * width + 2 * feature;
    Mlp link =
        mlp(MEMORY + "mem_coref_mlp", genreColumn + (genre == null ? 0 : feature), shape.hidden());
    put("link.entity", columns(link.first, 0, width));
    put("link.mention.weight", columns(link.first, width, width));
    put("link.product", columns(link.first, 2 * width, width));
    Weights noBias = Weights.zeros(shape.hidden());
    Weights distances = tensor(MEMORY + "distance_embeddings.weight", BUCKETS, feature);
    put("link.distances", linear(distances, columns(link.first, 3 * width, feature), noBias));
    Weights counts = tensor(MEMORY + "counter_embeddings.weight", BUCKETS, feature);
    put("link.counts", linear(counts, columns(link.first, 3 * width + feature, feature), noBias));
    Weights bias = link.bias;
    if (genre != null) {
      Weights genres = tensor("genre_embeddings.weight", settings.genres().size(), feature);
      bias =
          row(
              linear(genres, columns(link.first, genreColumn, feature), bias),
              settings.genres().indexOf(genre));
    }
    put("link.mention.bias", bias);
    putOut("link", link);
  }

  private void gate() {
    Mlp gate = mlp(MEMORY + "alpha", 2 * shape.width(), shape.hidden());
    put("gate.entity", columns(gate.first, 0, shape.width()));
    put("gate.mention.weight", columns(gate.first, shape.width(), shape.width()));
    put("gate.mention.bias", gate.bias);
    putOut("gate", gate);
  }

  private Mlp mlp(String name, int inputs, int hidden) {
    return new Mlp(
        tensor(name + ".fc_layers.0.weight", hidden, inputs),
        tensor(name + ".fc_layers.0.bias", hidden),
        tensor(name + ".fc_layers.3.weight", 1, hidden),
        tensor(name + ".fc_layers.3.bias", 1));
  }

  private Weights tensor(String name, int... expected) {
    Weights weights = checkpoint.get(name);
    if (weights == null) {
      throw new BadInputException(
          settings.file() + " lacks " + name + ". Name a whole longdoc checkpoint.");
    }
    if (!Arrays.equals(weights.shape(), expected)) {
      throw new BadInputException(
          "%s in %s has the shape %s, where its settings and the encoder make %s. Name the encoder that it was trained with in --encoder."
              .formatted(
                  name,
                  settings.file(),
                  Arrays.toString(weights.shape()),
                  Arrays.toString(expected)));
    }
    return weights;
  }

  private void put(String name, Weights weights) {
    heads.put("heads." + name, weights);
  }

  private void putOut(String name, Mlp mlp) {
    put(name + ".out.weight", mlp.out);
    put(name + ".out.bias", mlp.outBias);
  }

  private static Weights columns(Weights matrix, int from, int count) {
    Weights part = Weights.zeros(matrix.shape()[0], count);
    for (int row = 0; row < matrix.shape()[0]; row++) {
      System.arraycopy(
          matrix.values(), row * matrix.shape()[1] + from, part.values(), row * count, count);
    }
    return part;
  }

  private static Weights row(Weights matrix, int row) {
    int width = matrix.shape()[1];
    return new Weights(
        new int[] {width}, Arrays.copyOfRange(matrix.values(), row * width, (row + 1) * width));
  }

  private static Weights linear(Weights rows, Weights layer, Weights bias) {
    int inputs = layer.shape()[1];
    int outputs = layer.shape()[0];
    Weights result = Weights.zeros(rows.shape()[0], outputs);
    for (int at = 0; at < result.values().length; at++) {
      double sum = bias.values()[at % outputs];
      for (int input = 0; input < inputs; input++) {
        sum +=
            (double) rows.values()[at / outputs * inputs + input]
                * layer.values()[at % outputs * inputs + input];
      }
      result.values()[at] = (float) sum;
    }
    return result;
  }

  private static Weights relu(Weights weights) {
    float[] values = weights.values().clone();
    for (int at = 0; at < values.length; at++) {
      values[at] = Math.max(0, values[at]);
    }
    return new Weights(weights.shape(), values);
  }
}
