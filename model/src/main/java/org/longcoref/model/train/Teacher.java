package org.longcoref.model.train;

import java.util.ArrayList;
import java.util.List;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.Hardware;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.heads.BilinearShape;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;

/** A model that labels plain text for another to learn from, and whose word vectors it may copy. */
final class Teacher implements AutoCloseable {
  private final ModelFiles files;
  private final Network network;

  Teacher(ModelFiles files, Hardware hardware) {
    this.files = files;
    this.network = Network.load(files, hardware);
  }

  List<LabelledDocument> label(List<Document> documents) {
    ResolveOptions options = new ResolveOptions(CacheSpec.DEFAULT, files.config().recall(), 0);
    List<Resolution> resolutions =
        network.resolve(documents, null, List.of(options), words -> {}).get(0).resolutions();
    List<LabelledDocument> labelled = new ArrayList<>();
    for (int at = 0; at < documents.size(); at++) {
      labelled.add(
          new LabelledDocument(
              documents.get(at),
              resolutions.get(at).clusters().stream()
                  .map(
                      cluster ->
                          new LabelledDocument.Entity(
                              cluster.mentions().stream().map(Resolution.Mention::span).toList(),
                              cluster.type()))
                  .toList()));
    }
    return labelled;
  }

  /** Word vectors can be copied only where both models read the same pieces. */
  void requireLike(Origin pupil) {
    if (!files.config().network().equals(BilinearShape.NETWORK)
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
