package org.longcoref.model.encoder;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.pickle.Checkpoint;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;

/** A Hugging Face folder's weights, under the names that longformer.torchscript uses. */
final class EncoderWeights {
  private static final List<String> PREFIXES = List.of("", "roberta.", "longformer.");
  private static final Map<String, String> LAYER_PARTS =
      Map.of(
          "mix",
          "attention.output.dense",
          "mix_norm",
          "attention.output.LayerNorm",
          "expand",
          "intermediate.dense",
          "contract",
          "output.dense",
          "contract_norm",
          "output.LayerNorm");

  private final Path folder;
  private final Map<String, Weights> file;

  EncoderWeights(Path folder) {
    this.folder = folder;
    Path safe = folder.resolve(ModelFiles.ENCODER_WEIGHTS);
    Path pickle = folder.resolve(ModelFiles.ENCODER_PICKLE);
    if (!Files.exists(safe) && !Files.exists(pickle)) {
      throw new BadInputException(
          folder + " has no " + safe.getFileName() + " or " + pickle.getFileName() + ".");
    }
    this.file = Files.exists(safe) ? SafeTensors.read(safe) : Checkpoint.tensors(pickle);
  }

  void embeddings(BiConsumer<String, Weights> sink) {
    sink.accept("pieces", tensor("embeddings.word_embeddings.weight"));
    sink.accept("positions", tensor("embeddings.position_embeddings.weight"));
    sink.accept("token_types", tensor("embeddings.token_type_embeddings.weight"));
    sink.accept("embedding_norm.weight", tensor("embeddings.LayerNorm.weight"));
    sink.accept("embedding_norm.bias", tensor("embeddings.LayerNorm.bias"));
  }

  /** The query, key and value projections are joined, to run as one product. */
  void layer(int layer, BiConsumer<String, Weights> sink) {
    String from = "encoder.layer." + layer + ".";
    for (String kind : List.of(".weight", ".bias")) {
      String self = from + "attention.self.";
      sink.accept(
          layer + ".qkv" + kind,
          Weights.stack(
              tensor(self + "query" + kind),
              tensor(self + "key" + kind),
              tensor(self + "value" + kind)));
      LAYER_PARTS.forEach(
          (ours, theirs) -> sink.accept(layer + "." + ours + kind, tensor(from + theirs + kind)));
    }
  }

  private Weights tensor(String name) {
    for (String prefix : PREFIXES) {
      Weights weights = file.get(prefix + name);
      if (weights != null) {
        return weights;
      }
    }
    throw new BadInputException(
        "The encoder in "
            + folder
            + " lacks "
            + name
            + ". Its weights do not match its config.json.");
  }
}
