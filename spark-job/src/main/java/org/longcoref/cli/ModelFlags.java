package org.longcoref.cli;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Device;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Precision;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.udf.HadoopModels;
import picocli.CommandLine.Option;

/** The flags that choose a model and how it runs. Each command adds its own --cache. */
public final class ModelFlags {
  @Option(
      names = "--model",
      paramLabel = "MODEL",
      defaultValue = ModelLocator.DEFAULT,
      description =
          "general (every type of entity), literary (people and places in fiction), general-large and literary-large (more exact, for GPUs), general-fast and fast (quicker), a folder or a Hadoop URI. Default: ${DEFAULT-VALUE}.")
  private String model;

  @Option(
      names = "--recall",
      negatable = true,
      description =
          "Whether names bring evicted entities back and constrain links. Default: as the model says.")
  private @Nullable Boolean recall;

  private double candidates;

  @Option(
      names = "--candidates",
      paramLabel = "PER_WORD",
      description =
          "Keep this many mention candidates per word, such as the paper's 0.4. Default: those that score above 0.")
  void setCandidates(double perWord) {
    if (!(perWord > 0 && perWord <= 1)) {
      throw new BadInputException(
          "--candidates %s is out of range. Give a number above 0 and at most 1, such as 0.4."
              .formatted(perWord));
    }
    candidates = perWord;
  }

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      defaultValue = "auto",
      description = "auto, cpu or gpu. Default: auto, a GPU if there is one.")
  private Device device;

  @Option(
      names = "--precision",
      paramLabel = "TYPE",
      defaultValue = "auto",
      description = "auto, fp32, fp16, bf16 or int8. Default: auto, chosen for the hardware.")
  private Precision precision;

  /** What --model was. */
  public String name() {
    return model;
  }

  /** Finds the model, downloading its encoder if need be. */
  public ModelFiles locate(PrintWriter messages) {
    return HadoopModels.locate(model, SparkFlags::hadoop, messages);
  }

  /** For a model that has this machine to itself. */
  public HardwareRequest hardware() {
    return new HardwareRequest(device, 0, precision, Runtime.getRuntime().availableProcessors());
  }

  public ResolveOptions options(ModelFiles files, CacheSpec cache, Cast cast) {
    return CorefModel.options(files, cache, recall, candidates, cast);
  }
}
