package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Secrets;
import org.longcoref.model.KnownAnswer;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.folder.NewFolder;
import org.longcoref.udf.HadoopModels;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "fetch",
    description = "Readies a model for offline use, and checks its checksums and its known answer.",
    footer = {"", "Example:", "  longcoref model fetch general --output general-offline"})
final class ModelFetchCommand implements Callable<Integer> {
  @Mixin private ModelChoice model;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Also write a copy with its encoder inside, for a machine with no network.")
  private @Nullable Path output;

  @Option(
      names = "--encoder",
      paramLabel = "ID[@REVISION]",
      description = "Fetch this encoder from the hub instead of a model.")
  private @Nullable String encoder;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    if (encoder != null) {
      if (model.isNamed() || output != null) {
        throw new BadInputException(
            "--encoder fetches an encoder alone. Leave out the model and --output.");
      }
      out.println(encoder + " is in " + Encoders.locate(encoder, err).folder());
      return ExitCode.OK;
    }

    ModelFiles files = HadoopModels.locate(model.name(), SparkFlags::hadoop, err);
    ModelLocator.recheck(files, err);
    if (!answersRightly(files, err)) {
      return ExitCode.SOFTWARE;
    }
    Path copy = output;
    if (copy != null) {
      NewFolder.fill(copy, draft -> copy(files, draft));
    }
    out.println(
        Secrets.hide(model.name())
            + " is ready. "
            + (copy == null
                ? "Its encoder is in " + files.encoder()
                : "A copy that needs no hub is in " + copy));
    return ExitCode.OK;
  }

  private boolean answersRightly(ModelFiles files, PrintWriter err) {
    Optional<KnownAnswer> known = KnownAnswer.recordedIn(files.config());
    if (known.isEmpty()) {
      KnownAnswer now = KnownAnswer.of(files);
      err.printf(
          "%s records no known answer. It runs, and finds %d entities in a sample.%n",
          model.name(), now.clusters().size());
      return true;
    }
    KnownAnswer now = known.get().askAgain(files);
    if (now.equals(known.get())) {
      err.println(model.name() + " gives its known answer.");
      return true;
    }
    err.printf(
        "%s does not give its known answer: in \"%s\" it finds %s, and found %s when it was made. Use the version of longcoref that made it, or make it again.%n",
        model.name(), now.text(), now.clusters(), known.get().clusters());
    return false;
  }

  private static void copy(ModelFiles files, Path folder) throws IOException {
    Encoders.copyInto(files.encoder(), folder);
    for (String name : List.of(ModelFiles.WEIGHTS, ModelFiles.CONFIG)) {
      Files.copy(files.folder().resolve(name), folder.resolve(name));
    }
  }
}
