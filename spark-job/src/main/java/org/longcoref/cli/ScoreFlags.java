package org.longcoref.cli;

import java.io.PrintWriter;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.longcoref.score.ScoreOptions;
import org.longcoref.text.LabelledDocument;
import picocli.CommandLine.Option;

/** The flags of every command that scores. */
final class ScoreFlags {
  @Option(
      names = "--singletons",
      negatable = true,
      description =
          "Whether entities of one mention count, on both sides. Default: if the key marks them.")
  private @Nullable Boolean singletons;

  @Option(
      names = "--key-mentions",
      description = "Drop response mentions that the key lacks, for keys that mark few entities.")
  private boolean keyMentions;

  @Option(names = "--json", description = "Print JSON instead of a table.")
  private boolean json;

  ScoreOptions options(Collection<LabelledDocument> key, PrintWriter messages) {
    ScoreOptions options = ScoreOptions.DEFAULT;
    if (singletons != null) {
      options = singletons ? options : options.withoutSingletons();
    } else if (!keyMentions && !ScoreOptions.following(key).equals(options)) {
      // With --key-mentions, a singleton is a mention of the key's that was left unlinked.
      messages.println(
          "The key marks no singletons, so they are left out of the score. --singletons counts them.");
      options = options.withoutSingletons();
    }
    return keyMentions ? options.withKeyMentionsOnly() : options;
  }

  boolean json() {
    return json;
  }
}
