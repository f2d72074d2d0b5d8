package org.longcoref.model.train;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Hardware;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.longdoc.Longdoc;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Resolution;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.LabelledDocument.Entity;

/** A model that labels plain text for another to learn from, and whose word vectors it may copy. */
final class Teacher implements AutoCloseable {
  private final ModelFiles files;
  private final Network network;
  private final CorefModel model;

  Teacher(ModelFiles files, Hardware hardware) {
    this.files = files;
    this.network = Network.load(files, hardware);
    this.model = CorefModel.over(network, network.encoder()::encode, hardware);
  }

  /** The labels are kept in the folder, so a resumed run does not wait for them again. */
  List<LabelledDocument> label(List<Document> documents, TrainingFolder folder) throws IOException {
    Path file = folder.scratch("labels.json");
    if (!Files.exists(file)) {
      List<Resolution> resolutions =
          model.resolve(
              documents,
              CorefModel.options(files, CacheSpec.DEFAULT, null, 0, Cast.NONE),
              words -> {});
      List<List<Entity>> labels = resolutions.stream().map(Teacher::entitiesOf).toList();
      AtomicFiles.create(file, draft -> ModelConfig.JSON.writeValue(draft.toFile(), labels));
    }
    Entity[][] entities = ModelConfig.JSON.readValue(file.toFile(), Entity[][].class);
    return IntStream.range(0, documents.size())
        .mapToObj(at -> new LabelledDocument(documents.get(at), List.of(entities[at])))
        .toList();
  }

  private static List<Entity> entitiesOf(Resolution resolution) {
    return resolution.clusters().stream()
        .map(
            cluster ->
                new Entity(
                    cluster.mentions().stream().map(Resolution.Mention::span).toList(),
                    cluster.type()))
        .toList();
  }

  /** Word vectors can be copied only where both models read the same pieces. */
  void requireLike(Origin pupil) {
    if (files.config().network().equals(Longdoc.NAME)
        || !files.encoder().equals(pupil.encoder().folder())) {
      throw new BadInputException(
          "--imitation needs a teacher that was trained on the same encoder. Use --from with the teacher, or --imitation 0.");
    }
  }

  Value wordVectors(Batch batch) {
    try (Value states = network.encoder().encode(batch)) {
      return network.script().call("word_vectors", states, batch.wordPieces());
    }
  }

  @Override
  public void close() {
    network.close();
  }
}
