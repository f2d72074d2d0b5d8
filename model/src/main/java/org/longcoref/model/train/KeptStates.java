package org.longcoref.model.train;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Value;
import org.longcoref.model.torch.Weights;

/** Encodes each batch once, and keeps its states on disk. The encoder must not change meanwhile. */
final class KeptStates implements Function<Batch, Value> {
  private static final String STATES = "states";

  private final Network network;
  private final TrainingFolder folder;

  KeptStates(Network network, TrainingFolder folder) {
    this.network = network;
    this.folder = folder;
  }

  @Override
  public synchronized Value apply(Batch batch) {
    Path file = folder.scratch("kept-" + DigestUtils.sha256Hex(Arrays.toString(batch.pieces())));
    if (!Files.exists(file)) {
      try (Value states = network.encoder().encode(batch)) {
        float[] flat = network.script().floats("flat_states", states);
        Weights kept = new Weights(new int[] {flat.length}, flat);
        AtomicFiles.create(file, draft -> SafeTensors.write(draft, Map.of(STATES, kept)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    float[] flat = Objects.requireNonNull(SafeTensors.read(file).get(STATES)).values();
    return network.script().call("states_from", flat, batch.pieceCount());
  }
}
