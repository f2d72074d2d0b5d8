package org.longcoref.model.train;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;

/**
 * The output of the layers that are not trained, computed once for each passage and kept on disk.
 */
final class FrozenStates {
  private static final String STATES = "states";

  private final Network network;
  private final int layers;
  private final TrainingFolder folder;

  FrozenStates(Network network, int layers, TrainingFolder folder) {
    this.network = network;
    this.layers = layers;
    this.folder = folder;
  }

  void addTo(Lessons.Lesson lesson, int passage) throws IOException {
    Path file = folder.scratch("frozen-" + passage + ".safetensors");
    if (!Files.exists(file)) {
      Batch batch = lesson.batch();
      float[] states =
          network
              .script()
              .floats("frozen_states", batch.pieces(), network.encoder().positions(batch), layers);
      Weights flat = new Weights(new int[] {states.length}, states);
      AtomicFiles.create(file, draft -> SafeTensors.writeHalf(draft, Map.of(STATES, flat)));
    }
    lesson
        .arrays()
        .put("frozen", Objects.requireNonNull(SafeTensors.read(file).get(STATES)).values());
    lesson.arrays().put("frozen_layers", new int[] {layers});
  }
}
