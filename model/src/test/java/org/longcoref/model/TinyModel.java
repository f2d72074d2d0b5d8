package org.longcoref.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;
import org.longcoref.model.train.FreshWeights;
import org.longcoref.model.vectors.VectorShape;
import org.longcoref.model.vectors.Vectors;
import org.longcoref.resolve.PairFeatures;

/** A real model of toy size with random weights. About one word in six begins a "mention". */
public final class TinyModel {
  private static final int WIDTH = 16;
  private static final int LAYERS = 2;
  private static final int POSITIONS = 130;

  private TinyModel() {}

  /** Makes one in the given folder, for the benchmarks. */
  public static void main(String[] arguments) {
    create(Path.of(arguments[0]));
  }

  public static ModelFiles create(Path folder) {
    try {
      Path encoder = encoder(folder.resolve(ModelFiles.OWN_ENCODER));
      VectorShape shape =
          new VectorShape(
              LAYERS,
              0,
              1024,
              32,
              4,
              8,
              PairFeatures.COUNT,
              2,
              List.of(),
              List.of(),
              VectorShape.Thresholds.NONE);
      Map<String, Weights> weights = FreshWeights.of(shape, EncoderConfig.read(encoder), 1, 2, 1);
      weights.put(
          "heads.width_prior",
          new Weights(new int[] {4}, new float[] {-0.15f, -0.35f, -0.45f, -0.55f}));
      weights.put("linker.new.bias", new Weights(new int[] {1}, new float[] {0.6f}));
      weights.put("heads.second.bias", new Weights(new int[] {1}, new float[] {0.06f}));
      SafeTensors.write(folder.resolve(ModelFiles.WEIGHTS), weights);
      new ModelConfig(
              ModelConfig.FORMAT_VERSION,
              "tiny",
              "Random weights, for tests.",
              null,
              true,
              Vectors.NAME,
              shape.toJson(),
              ModelConfig.JSON.createObjectNode())
          .write(folder);
      return new ModelFiles(folder, encoder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a Hugging Face RoBERTa folder, whose pieces are bytes. */
  public static Path encoder(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(
        folder.resolve(ModelFiles.CONFIG),
        """
        {"model_type": "roberta", "hidden_size": %d, "intermediate_size": %d, "num_attention_heads": 2,
         "num_hidden_layers": %d, "max_position_embeddings": %d, "attention_window": 32, "layer_norm_eps": 1e-5}
        """
            .formatted(WIDTH, 2 * WIDTH, LAYERS, POSITIONS));
    Files.writeString(folder.resolve(ModelFiles.TOKENIZER), tokenizer());
    Random random = new Random(0);
    Map<String, Weights> weights = new LinkedHashMap<>();
    weights.put("embeddings.word_embeddings.weight", normal(random, 1, 261, WIDTH));
    weights.put("embeddings.position_embeddings.weight", normal(random, 0.2, POSITIONS, WIDTH));
    weights.put("embeddings.token_type_embeddings.weight", normal(random, 0.1, 1, WIDTH));
    norm(weights, "embeddings.LayerNorm");
    for (int layer = 0; layer < LAYERS; layer++) {
      String at = "encoder.layer." + layer + ".";
      for (String name :
          List.of(
              "attention.self.query",
              "attention.self.key",
              "attention.self.value",
              "attention.output.dense",
              "intermediate.dense",
              "output.dense")) {
        int outputs = name.equals("intermediate.dense") ? 2 * WIDTH : WIDTH;
        weights.put(
            at + name + ".weight",
            normal(random, 0.2, outputs, name.equals("output.dense") ? 2 * WIDTH : WIDTH));
        weights.put(at + name + ".bias", normal(random, 0.02, outputs));
      }
      norm(weights, at + "attention.output.LayerNorm");
      norm(weights, at + "output.LayerNorm");
    }
    SafeTensors.write(folder.resolve(ModelFiles.ENCODER_WEIGHTS), weights);
    return folder;
  }

  private static String tokenizer() throws IOException {
    ObjectNode json =
        (ObjectNode)
            ModelConfig.JSON.readTree(
                """
        {"version": "1.0", "added_tokens": [{"id": 4, "content": "<mask>", "special": true}],
         "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
         "model": {"type": "BPE", "merges": [], "vocab": {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "<mask>": 4}}}
        """);
    ObjectNode vocabulary = (ObjectNode) json.at("/model/vocab");
    for (int value = 0, unprintable = 256; value < 256; value++) {
      boolean printable = (value > 32 && value < 127) || (value > 160 && value != 173);
      vocabulary.put(Character.toString(printable ? value : unprintable++), 5 + value);
    }
    return json.toString();
  }

  private static void norm(Map<String, Weights> weights, String name) {
    Weights ones = Weights.zeros(WIDTH);
    Arrays.fill(ones.values(), 1);
    weights.put(name + ".weight", ones);
    weights.put(name + ".bias", Weights.zeros(WIDTH));
  }

  private static Weights normal(Random random, double deviation, int... shape) {
    Weights weights = Weights.zeros(shape);
    for (int at = 0; at < weights.values().length; at++) {
      weights.values()[at] = (float) (deviation * random.nextGaussian());
    }
    return weights;
  }
}
