package org.longcoref.model.encoder;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;

/**
 * The sizes of a Hugging Face Longformer, or of a RoBERTa taken as one.
 *
 * @param windows each layer's attention window, half of it on either side
 * @param firstPosition the row of the position table at which a segment begins
 * @param positions how many rows follow from there; a longer segment repeats them
 */
public record EncoderConfig(
    int width,
    int innerWidth,
    int heads,
    List<Integer> windows,
    double epsilon,
    int firstPosition,
    int positions,
    int beginPiece,
    int endPiece) {
  private static final int ROBERTA_WINDOW = 512;

  public static EncoderConfig read(Path folder) {
    JsonNode json;
    try {
      json = ModelConfig.JSON.readTree(folder.resolve(ModelFiles.CONFIG).toFile());
    } catch (IOException e) {
      throw new BadInputException(
          folder
              + " has no readable config.json. Name a Hugging Face Longformer or RoBERTa folder.",
          e);
    }
    String type = json.path("model_type").asText();
    String activation = json.path("hidden_act").asText("gelu");
    if (!List.of("longformer", "roberta").contains(type) || !activation.equals("gelu")) {
      throw new BadInputException(
          folder
              + " holds a \""
              + type
              + "\" with "
              + activation
              + ". The encoder must be a Longformer or a RoBERTa with gelu.");
    }
    JsonNode window = json.path("attention_window");
    int firstPosition = json.path("pad_token_id").asInt(1) + 1;
    return new EncoderConfig(
        json.path("hidden_size").asInt(),
        json.path("intermediate_size").asInt(),
        json.path("num_attention_heads").asInt(),
        IntStream.range(0, json.path("num_hidden_layers").asInt())
            .mapToObj(
                layer -> (window.isArray() ? window.path(layer) : window).asInt(ROBERTA_WINDOW))
            .toList(),
        json.path("layer_norm_eps").asDouble(1e-12),
        firstPosition,
        json.path("max_position_embeddings").asInt() - firstPosition,
        json.path("bos_token_id").asInt(0),
        json.path("eos_token_id").asInt(2));
  }

  public int layers() {
    return windows.size();
  }

  /** The same encoder, cut off after so many layers, and with no wider a window than this. */
  public EncoderConfig firstLayers(int layers, int window) {
    if (layers < 1 || layers > layers()) {
      throw new BadInputException(
          "The encoder has "
              + layers()
              + " layers, so "
              + layers
              + " cannot be used. Choose from 1 to "
              + layers()
              + ".");
    }
    return new EncoderConfig(
        width,
        innerWidth,
        heads,
        windows.stream().limit(layers).map(own -> Math.min(own, window)).toList(),
        epsilon,
        firstPosition,
        positions,
        beginPiece,
        endPiece);
  }
}
