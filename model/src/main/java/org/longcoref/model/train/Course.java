package org.longcoref.model.train;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.score.ScoreOptions;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;

/**
 * Everything that decides what a training run gives.
 *
 * @param teacher labels the {@code unlabelled} documents, which are then trained on too
 */
public record Course(
    String name,
    String description,
    Origin origin,
    Recipe recipe,
    List<LabelledDocument> train,
    List<LabelledDocument> dev,
    @Nullable ModelFiles teacher,
    List<Document> unlabelled) {
  List<String> types() {
    return train.stream()
        .flatMap(document -> document.entities().stream())
        .map(LabelledDocument.Entity::type)
        .filter(Objects::nonNull)
        .distinct()
        .sorted()
        .toList();
  }

  ScoreOptions scoring() {
    return ScoreOptions.following(dev);
  }

  /** The course as a model's provenance tells it. */
  ObjectNode describe() {
    ObjectNode json = ModelConfig.JSON.createObjectNode();
    json.set("train", describe(train));
    json.set("dev", describe(dev));
    json.put("dev_singletons", scoring().singletons() == ScoreOptions.Singletons.KEEP);
    if (origin.encoder().base() == null) {
      json.set(
          ModelLocator.ENCODER_SHA256, ModelLocator.encoderChecksums(origin.encoder().folder()));
    }
    json.set("recipe", ModelConfig.JSON.valueToTree(recipe));
    if (teacher != null) {
      json.putObject("teacher")
          .put("model", teacher.config().name())
          .put("checksum", ModelLocator.checksum(teacher));
      json.set(
          "model_labelled",
          describe(
              unlabelled.stream()
                  .map(document -> new LabelledDocument(document, List.of()))
                  .toList()));
    }
    return json.set("origin", origin.describe());
  }

  private static ObjectNode describe(List<LabelledDocument> documents) {
    CRC32 checksum = new CRC32();
    documents.forEach(
        labelled ->
            checksum.update(
                (labelled.document().text() + labelled.entities())
                    .getBytes(StandardCharsets.UTF_8)));
    return ModelConfig.JSON
        .createObjectNode()
        .put("documents", documents.size())
        .put(
            "words",
            documents.stream().mapToLong(labelled -> labelled.document().wordCount()).sum())
        .put("first_id", documents.isEmpty() ? "" : documents.get(0).document().id())
        .put("crc32", Long.toHexString(checksum.getValue()));
  }
}
