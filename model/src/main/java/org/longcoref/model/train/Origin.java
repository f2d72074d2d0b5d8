package org.longcoref.model.train;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.longdoc.Longdoc;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;
import org.longcoref.model.vectors.VectorShape;
import org.longcoref.model.vectors.Vectors;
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
    if (config.network().equals(Longdoc.NAME)) {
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
  VectorShape shape(Recipe recipe, List<String> types) {
    EncoderConfig sizes = EncoderConfig.read(encoder.folder());
    JsonNode from = inherited();
    List<String> known = inheritedTypes().containsAll(types) ? inheritedTypes() : types;
    List<String> marks =
        recipe.marks().isEmpty()
                && known.equals(inheritedTypes())
                && inheritedList("marks").containsAll(types)
            ? inheritedList("marks")
            : recipe.marks();
    if (!known.containsAll(marks)) {
      throw new BadInputException(
          "--marks names a type that the model would not have. Its types are: "
              + (known.isEmpty() ? "none" : String.join(", ", known))
              + ".");
    }
    return new VectorShape(
        recipe.layers() > 0 ? recipe.layers() : from.path("layers").asInt(sizes.layers()),
        recipe.window() > 0 ? recipe.window() : from.path("window").asInt(),
        SEGMENT_PIECES,
        CONTEXT_PIECES,
        from.path("max_words").asInt(MAX_WORDS),
        from.path("width").asInt(Math.min(WIDTH, Integer.highestOneBit(sizes.width()))),
        PairFeatures.COUNT,
        RECENT_MENTIONS,
        known,
        marks,
        VectorShape.Thresholds.NONE);
  }

  /** A model of the first release has a linker of another kind. */
  boolean needsNewLinker() {
    return model != null && !model.config().network().equals(Vectors.NAME);
  }

  /** Whether the heads have already seen the output of this many layers. */
  boolean isCalibratedFor(VectorShape shape) {
    return inherited().path("layers").asInt() == shape.layers();
  }

  /**
   * Fresh weights, overlaid with the model's. Adapters and feature tables may grow, and never
   * shrink.
   */
  Map<String, Weights> weights(VectorShape shape, EncoderConfig sizes, Recipe recipe) {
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
    SafeTensors.read(model.folder().resolve(ModelFiles.WEIGHTS))
        .forEach(
            (name, trained) -> {
              Weights fresh = weights.get(name);
              if (fresh == null) {
                if (FreshWeights.layerOf(name) >= 0
                    && FreshWeights.layerOf(name) < shape.layers()) {
                  weights.put(name, trained);
                }
              } else if (name.startsWith("heads.type.")) {
                copyTypes(trained, fresh, shape.types());
              } else {
                weights.put(
                    name,
                    fresh.values().length > trained.values().length
                        ? overlay(fresh, trained)
                        : trained);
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

  /** The model's shape, whose fields have the same names in both networks. */
  private JsonNode inherited() {
    return model == null ? MissingNode.getInstance() : model.config().shape();
  }

  private List<String> inheritedTypes() {
    return inheritedList("types");
  }

  private List<String> inheritedList(String field) {
    List<String> values = new ArrayList<>();
    inherited().path(field).forEach(value -> values.add(value.asText()));
    return values;
  }

  private void copyTypes(Weights trained, Weights fresh, List<String> types) {
    int columns = fresh.values().length / types.size();
    for (int row = 0; row < types.size(); row++) {
      int old = inheritedTypes().indexOf(types.get(row));
      if (old >= 0) {
        System.arraycopy(trained.values(), old * columns, fresh.values(), row * columns, columns);
      }
    }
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
