package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.longcoref.BadInputException;
import picocli.CommandLine.ExitCode;

/** Turns whatever ended a command, however deep Spark has wrapped it, into a message and status. */
final class Failures {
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
    if (root instanceof OutOfMemoryError) {
      err.println(
          "Failed: Java ran out of memory. Give it more, as with LONGCOREF_JAVA_OPTS=-Xmx8g or spark-submit's --driver-memory and --executor-memory.");
    } else if (causes.stream().anyMatch(IOException.class::isInstance)) {
      err.println(
          "Failed: "
              + describe(
                  causes.stream().filter(IOException.class::isInstance).findFirst().orElseThrow(),
                  root));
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
