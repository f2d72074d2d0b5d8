package org.longcoref.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.importer.LongdocImport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = "Converts a longdoc checkpoint of fast-coref to a model folder.",
    footer = {
      "",
      "Example:",
      "  longcoref model import joint_best --output joint \\",
      "      --encoder shtoshni/longformer_coreference_joint"
    })
final class ModelImportCommand implements Runnable {
  @Parameters(paramLabel = "DIR", description = "The folder that holds model.pth.")
  private Path checkpoint;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      required = true,
      description = "A new or empty folder for the model.")
  private Path output;

  @Option(
      names = "--encoder",
      paramLabel = "ID|DIR",
      description =
          "The encoder that was trained with it, on the hub or here. Default: the doc_encoder folder beside model.pth.")
  private @Nullable String encoder;

  @Option(
      names = "--genre",
      paramLabel = "GENRE",
      description =
          "For a checkpoint trained with OntoNotes' genres: that of your documents. Default: its own default.")
  private @Nullable String genre;

  @Spec private CommandSpec spec;

  @Override
  public void run() {
    new LongdocImport(checkpoint, encoder, genre).into(output, spec.commandLine().getErr());
    spec.commandLine().getOut().println("Imported. Use it with --model " + output);
  }
}
