package org.longcoref.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Splitter;

/**
 * What a model made of a short text when it was new: on the CPU in fp32, with the default cache and
 * no recall. Checksums show that the files are right; this shows that they still mean the same.
 *
 * @param clusters each mention as its first and last word
 */
public record KnownAnswer(String text, List<List<List<Integer>>> clusters) {
  /** Its name in a model's provenance. */
  public static final String FIELD = "known_answer";

  private static final String TEXT =
      "Marta met her brother at the station. He had lost his ticket, so she bought him another.";

  public KnownAnswer {
    Objects.requireNonNull(text);
    clusters = List.copyOf(clusters);
  }

  /** Loads the model and asks it. */
  public static KnownAnswer of(ModelFiles files) {
    return answer(files, TEXT);
  }

  /** The one in the model's provenance, if there is one. */
  public static Optional<KnownAnswer> recordedIn(ModelConfig config) {
    try {
      return Optional.ofNullable(config.provenance())
          .map(provenance -> provenance.get(FIELD))
          .map(json -> ModelConfig.JSON.convertValue(json, KnownAnswer.class));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "The model's config.json has a damaged \"" + FIELD + "\". Get the model again.", e);
    }
  }

  /** Loads the model and asks it about the same text. */
  public KnownAnswer askAgain(ModelFiles files) {
    return answer(files, text);
  }

  public JsonNode toJson() {
    return ModelConfig.JSON.valueToTree(this);
  }

  private static KnownAnswer answer(ModelFiles files, String text) {
    Hardware cpu = Hardware.choose(new HardwareRequest(Device.CPU, 0, Precision.FP32, 1));
    try (CorefModel model = CorefModel.load(files, cpu)) {
      ResolveOptions options = new ResolveOptions(CacheSpec.DEFAULT, false, 0);
      return new KnownAnswer(
          text,
          model
              .resolve(List.of(Splitter.split(FIELD, text)), options, words -> {})
              .get(0)
              .spans()
              .stream()
              .map(
                  cluster ->
                      cluster.stream().map(span -> List.of(span.first(), span.last())).toList())
              .toList());
    }
  }
}
