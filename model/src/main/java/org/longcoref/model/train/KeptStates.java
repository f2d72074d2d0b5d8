package org.longcoref.model.train;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.model.torch.Weights;

/**
 * Computes each segment's states once, and keeps them on disk. What computes them must not change
 * meanwhile.
 */
final class KeptStates implements Function<Batch, Value> {
  private static final String STATES = "states";

  private final Script script;
  private final Function<Batch, Value> compute;
  private final Function<String, Path> files;

  /** {@code files} gives a place for each name. */
  KeptStates(Script script, Function<Batch, Value> compute, Function<String, Path> files) {
    this.script = script;
    this.compute = compute;
    this.files = files;
  }

  @Override
  public Value apply(Batch batch) {
    Weights[] parts = batch.segments().stream().map(this::of).toArray(Weights[]::new);
    return script.call("states_from", Weights.stack(parts).values(), batch.pieceCount());
  }

  /** Flat, a row after another. */
  Weights of(Segment segment) {
    Path file = files.apply(DigestUtils.sha256Hex(Arrays.toString(segment.pieces())));
    if (!Files.exists(file)) {
      try (Value states = compute.apply(new Batch(List.of(segment)))) {
        float[] flat = script.floats("flat_states", states);
        Weights kept = new Weights(new int[] {flat.length}, flat);
        AtomicFiles.create(file, draft -> SafeTensors.writeHalf(draft, Map.of(STATES, kept)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return Objects.requireNonNull(SafeTensors.read(file).get(STATES));
  }
}
