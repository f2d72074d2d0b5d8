package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;
import org.longcoref.message.Terminal;
import org.longcoref.run.RunFiles;
import org.longcoref.run.StatsFiles;
import org.longcoref.stats.Scope;
import org.longcoref.stats.Statistics;
import org.longcoref.stats.Statistics.Entity;
import org.longcoref.stats.StatsJob;
import org.longcoref.storage.Folders;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "stats",
    description =
        "Says what is in a corpus and which cache it needs, in DIR/stats/ and DIR/report.html.",
    footer = {
      "",
      "Examples:",
      "  longcoref stats out",
      "  longcoref stats january february --by source --output compared"
    })
final class StatsCommand implements Callable<Integer> {
  private static final int ENTITIES_SHOWN = 10;
  private static final int WIDEST_NAME = 40;

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "The folders that annotate wrote.")
  private List<String> runs;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description =
          "Compare the documents by a column of annotate's --keep-column. Default: by run.")
  private @Nullable String column;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description =
          "The folder for stats/ and report.html. Default: the run's, if there is only one.")
  private @Nullable String output;

  @Option(
      names = "--miss-percent",
      paramLabel = "PERCENT",
      defaultValue = "0.5",
      description =
          "Suggest the smallest dual cache that misses no more. Default: ${DEFAULT-VALUE}.")
  private double missPercent;

  @Mixin private SparkFlags sparkFlags;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (!(missPercent >= 0 && missPercent <= 100)) {
      throw new BadInputException(
          "--miss-percent is " + missPercent + ", which is no percentage. Give 0 to 100.");
    }
    sparkFlags.quietLog();
    // Before Spark starts, so that a wrong folder is refused at once.
    Scope scope = Scope.of(runs, column, SparkFlags.hadoop());
    RunFiles destination = destination(scope);
    new StatsFiles(destination).refuseOthersInTheWay();
    try (SparkFlags.Session session = sparkFlags.open()) {
      StatsJob job = new StatsJob(session.spark(), destination, spec.commandLine().getErr());
      PrintWriter out = spec.commandLine().getOut();
      print(job.execute(scope, missPercent), out);
      out.println("Report: " + Storage.display(job.report().toString()));
    }
    return 0;
  }

  /**
   * An update of a run removes that run's report, and would not know of one that also quotes
   * others.
   */
  private RunFiles destination(Scope scope) throws IOException {
    RunFiles first = scope.runs().get(0).files();
    if (output == null && runs.size() > 1) {
      throw new BadInputException(
          "A report on several runs needs a folder of its own. Name one with --output.");
    }
    RunFiles named = output == null ? first : new RunFiles(output, SparkFlags.hadoop());
    String real = Folders.real(named.files(), named.root());
    boolean isOwn = runs.size() == 1 && real.equals(Folders.real(first.files(), first.root()));
    if (!isOwn
        && RunFiles.belongsToARun(
            named.files(), new Path(new Path(real), named.report().getName()))) {
      throw new BadInputException(
          output + " belongs to a run, and its report is that run's alone. Name another --output.");
    }
    return named;
  }

  private static void print(Statistics statistics, PrintWriter out) {
    TextTable totals = new TextTable();
    statistics.totals().forEach(totals::add);
    totals.print(out);
    out.println();
    if (!statistics.topEntities().isEmpty()) {
      TextTable entities = new TextTable("Most mentioned", "Mentions");
      List<Entity> top = statistics.topEntities().stream().limit(ENTITIES_SHOWN).toList();
      boolean oneDocument = statistics.documents() == 1;
      for (Entity entity : top) {
        String name =
            Terminal.shortened(
                Objects.requireNonNullElse(entity.name(), "(only pronouns)"), WIDEST_NAME);
        entities.add(
            oneDocument
                ? name
                : name + ", in " + Terminal.shortened(entity.document(), WIDEST_NAME),
            entity.mentions());
      }
      entities.print(out);
      out.println();
    }
    if (!statistics.groups().isEmpty()) {
      TextTable groups = new TextTable("Group", "Documents", "Words", "Mentions");
      statistics
          .groups()
          .forEach(
              group ->
                  groups.add(
                      group.value().isEmpty()
                          ? "(none)"
                          : Terminal.shortened(group.value(), WIDEST_NAME),
                      group.documents(),
                      group.words(),
                      group.mentions()));
      groups.print(out);
      out.println();
    }
    statistics.findings().forEach(out::println);
    statistics.cacheFindings().forEach(out::println);
    out.println();
  }
}
