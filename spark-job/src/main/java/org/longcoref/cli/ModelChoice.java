package org.longcoref.cli;

import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.ModelLocator;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The model that a `model` command is about, named plainly or as the other commands name it. */
final class ModelChoice {
  @Parameters(
      arity = "0..1",
      paramLabel = "MODEL",
      description =
          "A bundled model, a folder or a Hadoop URI. Default: " + ModelLocator.DEFAULT + ".")
  private @Nullable String plain;

  @Option(names = "--model", paramLabel = "MODEL", description = "The same as MODEL.")
  private @Nullable String flagged;

  boolean isNamed() {
    return plain != null || flagged != null;
  }

  String name() {
    if (plain != null && flagged != null) {
      throw new BadInputException(
          "Both " + plain + " and --model " + flagged + " are given. Name one model.");
    }
    return plain != null ? plain : flagged != null ? flagged : ModelLocator.DEFAULT;
  }
}
