package org.longcoref.model.bilinear;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.longcoref.BadInputException;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.resolve.PairFeatures;

/**
 * The sizes and conventions of a model with bilinear heads.
 *
 * @param layers how many of the encoder's are used
 * @param window the widest attention window; 0 leaves the encoder's own
 * @param contextPieces how many pieces before a segment are encoded with it
 * @param maxWords the longest mention
 * @param width of a mention's or an entity's vector
 * @param features how many of the {@link PairFeatures} the scorer takes
 * @param recentMentions how many of an entity's latest mentions are scored one by one
 * @param types of entities; empty if the model has none
 */
public record BilinearShape(
    int layers,
    int window,
    int segmentPieces,
    int contextPieces,
    Wording.Style wording,
    int maxWords,
    int width,
    int features,
    int recentMentions,
    List<String> types) {

  public static BilinearShape of(JsonNode shape) {
    try {
      return ModelConfig.JSON.convertValue(shape, BilinearShape.class);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "The model's config.json has a damaged \"shape\". Get the model again.", e);
    }
  }

  /** The part of an encoder that the model uses. */
  public EncoderConfig cut(EncoderConfig whole) {
    return whole.firstLayers(layers, window == 0 ? Integer.MAX_VALUE : window);
  }

  /** The width at which a mention is compared with recent ones. */
  public int keyWidth() {
    return width / 2;
  }
}
