package org.longcoref.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.longcoref.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;

/** Says in a sentence what is wrong with a call, in place of picocli's whole help. */
final class Usage {
  private Usage() {}

  static String explain(ParameterException mistake) {
    if (mistake.getCause() instanceof BadInputException cause) {
      return String.valueOf(cause.getMessage());
    }
    CommandSpec spec = mistake.getCommandLine().getCommandSpec();
    String help = "See `" + spec.qualifiedName() + " --help`.";
    // A mistyped flag comes first, since picocli would blame the required one that it was meant
    // for.
    for (CommandLine command = mistake.getCommandLine();
        command != null;
        command = command.getParent()) {
      List<String> unmatched = command.getUnmatchedArguments();
      if (!unmatched.isEmpty()) {
        return unknown(unmatched.get(0), command.getCommandSpec(), help);
      }
    }
    if (mistake instanceof OverwrittenOptionException twice
        && twice.getOverwritten() instanceof CommandLine.Model.OptionSpec option) {
      return option.longestName() + " is given twice. Give it once.";
    }
    String message = String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", "");
    if (message.equals("Missing required subcommand")) {
      return "Name a command: " + String.join(", ", spec.subcommands().keySet()) + ". " + help;
    }
    return message.replace(" (case-insensitive)", "").replaceFirst("\\.?$", ". ") + help;
  }

  private static String unknown(String word, CommandSpec spec, String help) {
    if (word.startsWith("-")) {
      String flag = word.replaceFirst("=.*", "");
      List<String> flags =
          Stream.concat(
                  spec.optionsMap().keySet().stream(), spec.negatedOptionsMap().keySet().stream())
              .filter(name -> name.startsWith("--"))
              .toList();
      return "`%s` has no flag %s. %s"
          .formatted(spec.qualifiedName(), flag, suggestion(flag, flags).orElse(help));
    }
    Collection<String> commands = spec.subcommands().keySet();
    if (commands.isEmpty()) {
      return "`%s` does not expect \"%s\". %s".formatted(spec.qualifiedName(), word, help);
    }
    return "`%s` has no command \"%s\". %s"
        .formatted(
            spec.qualifiedName(),
            word,
            suggestion(word, commands)
                .orElse("Its commands are " + String.join(", ", commands) + "."));
  }

  private static Optional<String> suggestion(String word, Collection<String> known) {
    String typed = bare(word);
    return known.stream()
        .filter(name -> distance(typed, bare(name)) <= Math.max(2, typed.length() / 3))
        .min(Comparator.comparingInt(name -> distance(typed, bare(name))))
        .map(name -> "Did you mean " + name + "?");
  }

  /** A name that was cut short is as near as one with a wrong letter. */
  private static int distance(String typed, String name) {
    return typed.length() >= 3 && name.startsWith(typed)
        ? 1
        : LevenshteinDistance.getDefaultInstance().apply(typed, name);
  }

  private static String bare(String name) {
    return name.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }
}
