package org.longcoref.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.spark.util.ShutdownHookManager;
import org.longcoref.message.Secrets;
import org.longcoref.run.Version;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "longcoref",
    description = "Finds who is who in long documents.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Versions.class,
    footer = {"%nExample:", "  longcoref annotate novel.txt --output out"},
    subcommands = {
      AnnotateCommand.class,
      StatsCommand.class,
      ExportCommand.class,
      SimulateCommand.class,
      ScoreCommand.class,
      EvaluateCommand.class,
      TrainCommand.class,
      ModelCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    int status =
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args);
    // YARN takes an exit from a driver that it runs for a failure, whatever the status.
    if (status != 0 || !SparkFlags.isDriverOnTheCluster()) {
      System.exit(status);
    }
  }

  /** Runs a command, with its results on {@code out}; gives its status. */
  public static int run(PrintWriter out, PrintWriter messages, String... args) {
    PrintWriter err = Secrets.hiddenFrom(messages);
    CommandLine commands =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setPosixClusteredShortOptionsAllowed(false)
            .setUsageHelpWidth(100)
            .setParameterExceptionHandler(
                (mistake, given) -> {
                  err.println(Usage.explain(mistake));
                  return ExitCode.USAGE;
                })
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  boolean verbose = Arrays.asList(args).contains("--verbose");
                  if (!verbose) {
                    SparkFlags.silenceLog();
                  }
                  if (ShutdownHookManager.inShutdown()) {
                    err.println("Interrupted.");
                    return ExitCode.SOFTWARE;
                  }
                  if (verbose) {
                    failure.printStackTrace(err);
                  }
                  return Failures.report(failure, err);
                });
    if (args.length == 0) {
      commands.usage(err);
      return ExitCode.USAGE;
    }
    try {
      int status = commands.execute(args);
      if (status == ExitCode.OK && out.checkError()) {
        err.println("Failed: standard output could not be written.");
        return ExitCode.SOFTWARE;
      }
      return status;
    } catch (Error failure) {
      // Among these are a lack of memory and, from Hadoop, a full disk.
      return Failures.report(failure, err);
    }
  }

  static final class Versions implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"longcoref " + Version.CURRENT};
    }
  }
}
