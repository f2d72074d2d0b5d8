package org.longcoref.model.vectors;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import org.longcoref.BadInputException;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.folder.ModelConfig;

/**
 * The sizes and conventions of a model of the {@link Vectors} network.
 *
 * @param layers how many of the encoder's are used
 * @param window the widest attention window; 0 leaves the encoder's own
 * @param contextPieces how many pieces before a segment are encoded with it
 * @param maxWords the longest mention
 * @param width of a mention's or an entity's vector
 * @param features how many of the {@link PairFeatures} the scorer takes
 * @param recentMentions how many of an entity's latest mentions are scored one by one
 * @param types of entities; empty if the model has none
 * @param marks the types whose mentions are given; empty for all
 */
public record VectorShape(
    int layers,
    int window,
    int segmentPieces,
    int contextPieces,
    int maxWords,
    int width,
    int features,
    int recentMentions,
    List<String> types,
    List<String> marks,
    Thresholds thresholds) {
  /** What is taken off the scores of mentions and of links, so that 0 is the line. */
  public record Thresholds(float mention, float link) {
    public static final Thresholds NONE = new Thresholds(0, 0);
  }

  public VectorShape {
    types = List.copyOf(types);
    marks = List.copyOf(marks);
    Objects.requireNonNull(thresholds);
  }

  public static VectorShape of(JsonNode shape) {
    try {
      return ModelConfig.JSON.convertValue(shape, VectorShape.class);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "The model's config.json has a damaged \"shape\". Get the model again.", e);
    }
  }

  public JsonNode toJson() {
    return ModelConfig.JSON.valueToTree(this);
  }

  public VectorShape with(Thresholds others) {
    return new VectorShape(
        layers,
        window,
        segmentPieces,
        contextPieces,
        maxWords,
        width,
        features,
        recentMentions,
        types,
        marks,
        others);
  }

  /** The part of an encoder that the model uses. */
  public EncoderConfig cut(EncoderConfig whole) {
    return whole.firstLayers(layers, window == 0 ? Integer.MAX_VALUE : window);
  }

  /** The width at which a mention is compared with recent ones. */
  public int keyWidth() {
    return width / 2;
  }

  /** How many values the link scorer weighs. The other widths are multiples of it. */
  public int scorerWidth() {
    return Math.min(32, keyWidth());
  }

  /** An entity's state is its vector, and then its own share of those values. */
  public int stateWidth() {
    return width + scorerWidth();
  }
}
