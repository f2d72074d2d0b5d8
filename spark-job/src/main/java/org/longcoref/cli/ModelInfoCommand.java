package org.longcoref.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.udf.HadoopModels;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "info",
    description = "Shows what a model is and how it was made.",
    footer = {"", "Example:", "  longcoref model info general --json"})
final class ModelInfoCommand implements Runnable {
  @Mixin private ModelChoice model;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Spec private CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Path folder =
        model.name().contains(":/")
            ? HadoopModels.locate(model.name(), SparkFlags::hadoop, err).folder()
            : ModelLocator.folder(model.name(), err);
    ObjectNode info = ModelConfig.JSON.valueToTree(ModelConfig.read(folder));
    if (json) {
      out.println(info);
    } else {
      print(info, "", out);
    }
    if (!model.isNamed()) {
      err.println(
          "That is the default. The bundled models are: "
              + String.join(", ", ModelLocator.bundledNames())
              + ".");
    }
  }

  private static void print(JsonNode object, String indent, PrintWriter out) {
    for (var field : object.properties()) {
      JsonNode value = field.getValue();
      if (value.isObject()) {
        out.println(indent + field.getKey() + ":");
        print(value, indent + "  ", out);
      } else {
        out.println(indent + field.getKey() + ": " + (value.isTextual() ? value.asText() : value));
      }
    }
  }
}
