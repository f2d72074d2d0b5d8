package org.longcoref.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.longcoref.Corpora;
import org.longcoref.mention.Wording;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.heads.BilinearShape;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;

/** The PyTorch prototype's weights as a model folder. Its answers check this port's arithmetic. */
public final class Prototype {
  private static final Map<String, String> HEADS =
      Map.of(
          "edges.0",
          "edges",
          "span.0",
          "span",
          "span.3",
          "vector",
          "span.4",
          "vector_norm",
          "from_features.weight",
          "from_features",
          "shortcut.weight",
          "shortcut");

  private Prototype() {}

  public static Encoders.Located roberta() {
    return Encoders.locate(
        "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        new PrintWriter(Writer.nullWriter()));
  }

  static ModelFiles convert(Path folder) throws IOException {
    Map<String, Weights> from = SafeTensors.read(Corpora.path("../prototype/weights.safetensors"));
    Map<String, Weights> to = new LinkedHashMap<>();
    from.forEach(
        (name, weights) -> {
          if (!name.startsWith("encoder.")) {
            String ours = name.startsWith("heads.") ? name : "heads." + name;
            for (Map.Entry<String, String> renamed : HEADS.entrySet()) {
              ours = ours.replace(renamed.getKey(), renamed.getValue());
            }
            to.put(ours, weights);
          }
        });
    for (int layer = 5; layer < 9; layer++) {
      adapter(
          from,
          to,
          layer,
          "qkv",
          "attention_self_query",
          "attention_self_key",
          "attention_self_value");
      adapter(from, to, layer, "mix", "attention_output_dense");
      adapter(from, to, layer, "expand", "intermediate_dense");
      adapter(from, to, layer, "contract", "output_dense");
    }
    Files.createDirectories(folder);
    SafeTensors.writeHalf(folder.resolve(ModelFiles.WEIGHTS), to);
    BilinearShape shape =
        new BilinearShape(9, 0, 4096, 0, Wording.Style.AS_WRITTEN, 60, true, 256, 10, 0, List.of());
    ObjectNode provenance =
        ModelConfig.JSON.createObjectNode().put("data", "LitBank, fold 0 train");
    new ModelConfig(
            ModelConfig.FORMAT_VERSION,
            "literary",
            "People and places in fiction.",
            roberta().base(),
            true,
            BilinearShape.NETWORK,
            shape.toJson(),
            provenance)
        .write(folder);
    return new ModelFiles(folder, roberta().folder());
  }

  /** Adapters of joined products become one, with their "up" halves along its diagonal. */
  private static void adapter(
      Map<String, Weights> from,
      Map<String, Weights> to,
      int layer,
      String product,
      String... parts) {
    Weights[] downs = new Weights[parts.length];
    Weights[] ups = new Weights[parts.length];
    for (int part = 0; part < parts.length; part++) {
      downs[part] = from.get("encoder.down.encoder_layer_" + layer + "_" + parts[part]);
      Weights up = from.get("encoder.up.encoder_layer_" + layer + "_" + parts[part]);
      int rank = up.shape()[1];
      ups[part] = Weights.zeros(up.shape()[0], rank * parts.length);
      for (int row = 0; row < up.shape()[0]; row++) {
        System.arraycopy(
            up.values(), row * rank, ups[part].values(), (row * parts.length + part) * rank, rank);
      }
    }
    to.put("adapters." + layer + "." + product + ".down", Weights.stack(downs));
    to.put("adapters." + layer + "." + product + ".up", Weights.stack(ups));
  }
}
