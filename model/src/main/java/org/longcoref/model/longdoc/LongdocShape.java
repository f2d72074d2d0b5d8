package org.longcoref.model.longdoc;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.ModelConfig;

/**
 * The sizes and conventions of a model with longdoc heads.
 *
 * @param maxPieces the longest candidate
 * @param width of a mention's or an entity's vector
 * @param hidden the width of the link scorer's hidden layer
 * @param speakerMarks the tokens before and after a speaker's name; empty if it was taught none
 */
public record LongdocShape(
    int segmentPieces, int maxPieces, int width, int hidden, List<String> speakerMarks) {

  public LongdocShape {
    speakerMarks = List.copyOf(speakerMarks);
    if (segmentPieces < 3
        || maxPieces < 1
        || (speakerMarks.size() != 0 && speakerMarks.size() != 2)) {
      throw new IllegalArgumentException("Not the shape of a longdoc network");
    }
  }

  public static LongdocShape of(JsonNode shape) {
    try {
      return ModelConfig.JSON.convertValue(shape, LongdocShape.class);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "The model's config.json has a damaged \"shape\". Import the model again.", e);
    }
  }
}
