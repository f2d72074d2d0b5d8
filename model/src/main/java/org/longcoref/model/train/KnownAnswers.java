package org.longcoref.model.train;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Precision;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/** Records what a new model says of one text, so that an installation of it can be checked. */
final class KnownAnswers {
  private static final String TEXT =
      "Nora met Omar at the harbour. She told him that her brother had sailed.";

  private KnownAnswers() {}

  static ModelConfig recordedIn(Path folder, Path encoder, int threads) {
    ModelFiles files = new ModelFiles(folder, encoder);
    Resolution resolution;
    try (CorefModel model =
        CorefModel.load(
            files, Hardware.choose(new HardwareRequest(Device.CPU, 0, Precision.FP32, threads)))) {
      resolution =
          model
              .resolve(
                  List.of(Splitter.split("known", TEXT)),
                  new ResolveOptions(CacheSpec.DEFAULT, false, 0),
                  words -> {})
              .get(0);
    }
    ModelConfig config = files.config();
    ArrayNode clusters =
        ((ObjectNode) config.provenance())
            .putObject("known_answer")
            .put("text", TEXT)
            .putArray("clusters");
    for (List<Span> cluster : resolution.spans()) {
      ArrayNode spans = clusters.addArray();
      cluster.forEach(span -> spans.addArray().add(span.first()).add(span.last()));
    }
    return config;
  }
}
