package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;
import org.longcoref.message.Terminal;
import org.longcoref.run.Manifest;
import org.longcoref.run.Parts;
import org.longcoref.run.RunFiles;
import org.longcoref.run.StatsFiles;
import org.longcoref.stats.Statistics;
import org.longcoref.stats.Statistics.Entity;
import org.longcoref.stats.StatsJob;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "stats",
    description =
        "Says what is in a run's corpus and which cache it needs, in DIR/stats/ and DIR/report.html.",
    footer = {"", "Example:", "  longcoref stats out"})
final class StatsCommand implements Callable<Integer> {
  private static final int ENTITIES_SHOWN = 10;
  private static final int WIDEST_NAME = 40;

  @Parameters(paramLabel = "DIR", description = "The folder that annotate wrote.")
  private String run;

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
    RunFiles files = new RunFiles(run, SparkFlags.hadoop());
    Manifest manifest = Parts.requireWhole(files);
    new StatsFiles(files).refuseOthersInTheWay();
    try (SparkFlags.Session session = sparkFlags.open()) {
      StatsJob job = new StatsJob(session.spark(), run, spec.commandLine().getErr());
      PrintWriter out = spec.commandLine().getOut();
      print(job.execute(manifest, missPercent), out);
      out.println("Report: " + Storage.display(job.report().toString()));
    }
    return 0;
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
    statistics.findings().forEach(out::println);
    out.println();
  }
}
