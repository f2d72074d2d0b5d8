package org.longcoref.model.folder;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;

/**
 * A model folder's config.json.
 *
 * @param base the encoder on the hub; null if the folder carries its own
 * @param recall whether names recall evicted entities, unless the user says otherwise
 * @param network which heads these are: "bilinear" or "longdoc"
 * @param shape that network's sizes and conventions
 * @param provenance the data, settings, platform and scores that made it
 */
public record ModelConfig(
    int formatVersion,
    String name,
    String description,
    @Nullable Base base,
    boolean recall,
    String network,
    JsonNode shape,
    JsonNode provenance) {
  public static final int FORMAT_VERSION = 1;

  /** Reads and writes the JSON of model folders, whose names are in snake case. */
  public static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .setSerializationInclusion(JsonInclude.Include.NON_NULL)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  /** An encoder on the hub, with the SHA-256 of each file that is needed, by name. */
  public record Base(String id, String revision, Map<String, String> files) {}

  public static ModelConfig read(Path folder) {
    Path file = folder.resolve(ModelFiles.CONFIG);
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(folder + " is not a model folder: it has no config.json.");
    }
    try {
      JsonNode json = JSON.readTree(file.toFile());
      int version = json.path("format_version").asInt();
      if (version < 1 || !json.hasNonNull("network") || !json.hasNonNull("shape")) {
        throw new BadInputException(
            folder
                + " is not a longcoref model. Make one with `longcoref train` or `longcoref model import`.");
      }
      if (version > FORMAT_VERSION) {
        throw new BadInputException(
            folder
                + " has model format "
                + version
                + ", from a later longcoref. Upgrade to use it.");
      }
      return JSON.treeToValue(json, ModelConfig.class);
    } catch (JacksonException e) {
      throw new BadInputException(file + " is damaged: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void write(Path folder) throws IOException {
    Files.writeString(
        folder.resolve(ModelFiles.CONFIG),
        JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
  }
}
