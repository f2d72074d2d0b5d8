package org.longcoref.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.longcoref.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "longcoref",
    description = "Finds who is who in long documents.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      StatsCommand.class,
      SimulateCommand.class,
      ScoreCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args));
  }

  /** Runs a command, with results on {@code out} and messages on {@code err}; gives its status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Main())
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof BadInputException)) {
                throw failure;
              }
              err.println(failure.getMessage());
              return CommandLine.ExitCode.USAGE;
            })
        .execute(args);
  }
}
