package org.longcoref.model.train;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.torch.Value;

/** The encoder's layers that are not trained, and so need to run only once for a passage. */
record FrozenLayers(Network network, Recipe recipe, int allLayers, TrainingFolder folder) {
  /** Their output. Masking changes what they read, so then there is none to keep. */
  @Nullable KeptStates kept() {
    int layers = recipe.frozenLayers(allLayers);
    if (layers == 0 || recipe.masking() > 0) {
      return null;
    }
    return new KeptStates(
        network.script(),
        batch ->
            network
                .script()
                .call(
                    "lower_layers",
                    batch.pieces(),
                    network.encoder().positions(batch),
                    batch.pieceStarts(),
                    layers),
        name -> folder.scratch("frozen-" + name));
  }

  /** The whole encoder, which goes on from what is kept. */
  Function<Batch, Value> encoder() {
    KeptStates kept = kept();
    if (kept == null) {
      return network.encoder()::encode;
    }
    return batch -> {
      try (Value lower = kept.apply(batch)) {
        return network
            .script()
            .call(
                "apply_layers",
                lower,
                batch.pieceStarts(),
                recipe.frozenLayers(allLayers),
                allLayers);
      }
    };
  }
}
