package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.spark.SparkException;
import org.longcoref.BadInputException;
import org.longcoref.annotate.OutOfMemory;
import org.longcoref.input.Storage;
import picocli.CommandLine.ExitCode;

/** Turns whatever ended a command, however deep Spark has wrapped it, into a message and status. */
final class Failures {
  /** Spark names the file in its message alone. */
  private static final Pattern UNREADABLE_PART =
      Pattern.compile("error while reading file (\\S+)\\. Details");

  private Failures() {}

  static int report(Throwable failure, PrintWriter err) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    for (Throwable cause : causes) {
      if (cause instanceof BadInputException) {
        err.println(cause.getMessage());
        return ExitCode.USAGE;
      }
    }
    Throwable root = causes.get(causes.size() - 1);
    Matcher part =
        UNREADABLE_PART.matcher(
            causes.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")));
    if (causes.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      err.println(
          "Failed: Java ran out of memory. Give it more, as with LONGCOREF_JAVA_OPTS=-Xmx8g or spark-submit's --driver-memory and --executor-memory, and repeat the command."
              + (failure instanceof OutOfMemory hint
                  ? " Or split or remove what is too large. " + hint.getMessage()
                  : ""));
    } else if (causes.stream()
        .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("GLIBC_"))) {
      err.println(
          "Failed: this Linux is too old for PyTorch and the tokenizer, which need glibc 2.34, as in RHEL 9, Ubuntu 22.04, Debian 12 and Amazon Linux 2023. Use one of those, on the host or in a container.");
    } else if (part.find() && causes.stream().anyMatch(ParquetRuntimeException.class::isInstance)) {
      err.println(
          Storage.display(part.group(1).replace("file://", "file:"))
              + " is damaged. Restore it; or remove it, and repeat the run's `longcoref annotate` command.");
      return ExitCode.USAGE;
    } else if (causes.stream().anyMatch(IOException.class::isInstance)) {
      err.println(
          "Failed: "
              + describe(
                  causes.stream().filter(IOException.class::isInstance).findFirst().orElseThrow(),
                  root));
    } else if (root instanceof SparkException) {
      // Spark's own verdict, such as that executors were lost, and no trace of ours would add to
      // it.
      err.println("Failed: " + String.valueOf(root.getMessage()).lines().findFirst().orElse(""));
    } else {
      err.print("Failed: ");
      root.printStackTrace(err);
    }
    err.flush();
    return ExitCode.SOFTWARE;
  }

  /** The outer exception tends to name the file, and the inner one the cause. */
  private static String describe(Throwable outer, Throwable root) {
    String what =
        outer.getClass() == IOException.class
            ? String.valueOf(outer.getMessage())
            : ExceptionUtils.getMessage(outer);
    String why = root.getMessage();
    String both = why == null || what.contains(why) ? what : what + ": " + why;
    return both.lines().findFirst().orElse("").replaceFirst("\\.?$", ".");
  }
}
