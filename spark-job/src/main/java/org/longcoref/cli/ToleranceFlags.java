package org.longcoref.cli;

import org.jspecify.annotations.Nullable;
import org.longcoref.annotate.ErrorLimit;
import org.longcoref.annotate.Tolerance;
import picocli.CommandLine.Option;

/** The flags that say what annotate puts up with. */
final class ToleranceFlags {
  @Option(names = "--keep-going", description = "Go on although most documents are rejected.")
  private boolean keepGoing;

  @Option(
      names = "--max-errors",
      paramLabel = "N",
      description =
          "Fail if more documents are rejected than this number, or this share, such as 0.5%%.")
  private @Nullable String maxErrors;

  @Option(
      names = "--allow-empty",
      description = "Succeed, with empty tables, if the input has no documents.")
  private boolean allowEmpty;

  @Option(
      names = "--allow-shrink",
      description = "Let --update remove more than half of the run's documents.")
  private boolean allowShrink;

  Tolerance tolerance() {
    return new Tolerance(
        keepGoing, maxErrors == null ? null : ErrorLimit.parse(maxErrors), allowEmpty, allowShrink);
  }
}
