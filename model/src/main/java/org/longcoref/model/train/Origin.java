package org.longcoref.model.train;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.mention.Wording;
import org.longcoref.model.bilinear.Bilinear;
import org.longcoref.model.bilinear.BilinearShape;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;
import org.longcoref.resolve.PairFeatures;

/** What training starts from: a bare encoder, or a model on its encoder. */
public record Origin(Encoders.Located encoder, @Nullable ModelFiles model) {
  private static final int SEGMENT_PIECES = 4096;
  private static final int CONTEXT_PIECES = 96;
  private static final int MAX_WORDS = 60;
  private static final int WIDTH = 256;
  private static final int RECENT_MENTIONS = 8;

  public static Origin of(Encoders.Located encoder) {
    return new Origin(encoder, null);
  }

  public static Origin of(ModelFiles model) {
    ModelConfig config = model.config();
    if (!config.network().equals(Bilinear.NAME)) {
      throw new BadInputException(
          config.name()
              + " is an imported model, whose heads cannot be trained. Start from its encoder with --encoder "
              + model.encoder()
              + ".");
    }
    return new Origin(new Encoders.Located(model.encoder(), config.base()), model);
  }

  /**
   * The shape of the new model, for labels of these types. Labels that add none leave a model its
   * own.
   */
  BilinearShape shape(Recipe recipe, List<String> types) {
    EncoderConfig sizes = EncoderConfig.read(encoder.folder());
    BilinearShape from = model == null ? null : BilinearShape.of(model.config().shape());
    return new BilinearShape(
        recipe.layers() > 0 ? recipe.layers() : from == null ? sizes.layers() : from.layers(),
        recipe.window() > 0 || from == null ? recipe.window() : from.window(),
        SEGMENT_PIECES,
        CONTEXT_PIECES,
        Wording.Style.PLAIN,
        from == null ? MAX_WORDS : from.maxWords(),
        from == null ? Math.min(WIDTH, sizes.width()) : from.width(),
        PairFeatures.COUNT,
        RECENT_MENTIONS,
        from != null && from.types().containsAll(types) ? from.types() : types);
  }

  /** Whether the heads have already seen the output of this many layers. */
  boolean isCalibratedFor(BilinearShape shape) {
    return model != null && BilinearShape.of(model.config().shape()).layers() == shape.layers();
  }

  /**
   * Fresh weights, overlaid with the model's. Adapters and feature tables may grow, and never
   * shrink.
   */
  Map<String, Weights> weights(BilinearShape shape, EncoderConfig sizes, Recipe recipe) {
    Map<String, Weights> weights =
        FreshWeights.of(
            shape,
            sizes,
            Math.min(recipe.adaptedLayers(), shape.layers()),
            recipe.rank(),
            recipe.seed());
    if (model == null) {
      return weights;
    }
    boolean sameTypes = BilinearShape.of(model.config().shape()).types().equals(shape.types());
    SafeTensors.read(model.folder().resolve(ModelFiles.WEIGHTS))
        .forEach(
            (name, trained) -> {
              if (FreshWeights.layerOf(name) < shape.layers()
                  && (sameTypes || !name.startsWith("heads.type."))) {
                weights.merge(
                    name,
                    trained,
                    (fresh, old) ->
                        fresh.values().length > old.values().length ? overlay(fresh, old) : old);
              }
            });
    return weights;
  }

  ObjectNode describe() {
    ObjectNode json = ModelConfig.JSON.createObjectNode();
    if (model == null) {
      return json.put(
          "encoder",
          encoder.base() != null
              ? encoder.base().id()
              : String.valueOf(encoder.folder().getFileName()));
    }
    json.put("model", model.config().name()).put("checksum", ModelLocator.checksum(model));
    return json.set("provenance", model.config().provenance());
  }

  private static Weights overlay(Weights larger, Weights corner) {
    int columns = corner.shape()[1];
    for (int row = 0; row < corner.shape()[0]; row++) {
      System.arraycopy(
          corner.values(), row * columns, larger.values(), row * larger.shape()[1], columns);
    }
    return larger;
  }
}
