package org.longcoref.cli;

import org.longcoref.score.ScoreOptions;
import picocli.CommandLine.Option;

/** The flags of every command that scores. */
final class ScoreFlags {
  @Option(
      names = "--no-singletons",
      description = "Leave out entities of one mention, on both sides, as OntoNotes does.")
  private boolean noSingletons;

  @Option(
      names = "--key-mentions",
      description = "Drop response mentions that the key lacks, for keys that mark few entities.")
  private boolean keyMentions;

  @Option(names = "--json", description = "Print JSON instead of a table.")
  private boolean json;

  ScoreOptions options() {
    ScoreOptions options = ScoreOptions.DEFAULT;
    options = noSingletons ? options.withoutSingletons() : options;
    return keyMentions ? options.withKeyMentionsOnly() : options;
  }

  boolean json() {
    return json;
  }
}
