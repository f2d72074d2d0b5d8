package org.longcoref.annotate;

import static org.longcoref.message.Plural.count;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.corpus.InputRecord;
import org.longcoref.message.Durations;
import org.longcoref.message.Secrets;
import org.longcoref.model.CorefModel;
import org.longcoref.model.WordLimit;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;
import org.longcoref.udf.Annotator;
import org.longcoref.update.Difference;
import org.longcoref.update.Pinned;
import org.longcoref.update.Tally;

/**
 * Says what a command would do. It reads all the input and times the model on a sample, and writes
 * nothing.
 */
public final class DryRun {
  /** A few segments. */
  private static final int SAMPLE_CHARACTERS = 12_000;

  private static final int SAMPLE_DOCUMENTS = 200;

  /** A quick model goes over the sample several times, since its first rounds are slow. */
  private static final long TRIAL_NANOS = 3_000_000_000L;

  private final Request request;
  private final Audience audience;

  public DryRun(Request request, Audience audience) {
    this.request = request;
    this.audience = audience;
  }

  public void execute(Configuration hadoop, SparkSource spark) throws IOException {
    try (RunFolder folder = new RunFolder(request.output(), hadoop)) {
      Manifest earlier =
          Destination.check(folder, request)
              .filter(run -> request.mode() != Request.Mode.OVERWRITE)
              .orElse(null);
      if (earlier != null) {
        new Changes(request.output(), earlier)
            .refuseOtherSettings(request, request.describeModel());
      }
      List<UnitReport> kept =
          earlier != null && Changes.isByThisVersion(earlier)
              ? folder.wholeUnits(earlier)
              : List.of();
      Workbench bench = new Workbench(request, spark, new Stopwatch());
      try (Pinned input = new Pinned(bench.records().map(DryRun::counted))) {
        Survey survey = Survey.of(input.records());
        survey.refuseIfNoneHas(request.reading().keptColumns());
        Notices notices = new Notices(request, audience.messages());
        notices.skippedFiles();
        notices.guessedCharsets(survey);
        try (Difference difference =
            new Difference(
                input.records(), survey, request.corpus().commonFolder(), folder, kept)) {
          Tally tally = difference.tally();
          double seconds =
              tally.wordsToResolve() == 0
                  ? 0
                  : tally.wordsToResolve() / wordsPerSecond(bench, difference.work());
          report(tally, seconds, refusal(survey, tally, earlier));
        }
      }
    }
  }

  private @Nullable String refusal(Survey survey, Tally tally, @Nullable Manifest earlier) {
    try {
      request.tolerance().check(survey);
      request.tolerance().check(tally);
      if (earlier != null && request.mode() == Request.Mode.UPDATE) {
        request.tolerance().check(tally, earlier);
      } else if (earlier != null) {
        new Changes(request.output(), earlier)
            .refuseOtherInputs(request.describeInputs(survey.digest()));
      }
      return null;
    } catch (BadInputException e) {
      return Secrets.hide(String.valueOf(e.getMessage()));
    }
  }

  private void report(Tally tally, double seconds, @Nullable String refusal) {
    Manifest.Update changes = tally.changes();
    if (audience.json()) {
      ObjectNode event =
          Audience.event("dry_run").put("documents", tally.documents()).put("words", tally.words());
      event.set("rejected", Manifest.JSON.valueToTree(tally.rejected()));
      event.setAll(Manifest.JSON.<ObjectNode>valueToTree(changes));
      audience.send(
          event
              .put("words_to_resolve", tally.wordsToResolve())
              .put("estimated_seconds", Math.ceil(seconds))
              .put("refusal", refusal));
      return;
    }
    PrintWriter out = audience.out();
    out.printf(
        "The input has %s and %s. Rejected: %s.%n",
        count(tally.documents(), "document", "documents"),
        count(tally.words(), "word", "words"),
        tally.rejected().isEmpty() ? "none" : Survey.byReason(tally.rejected()));
    out.printf(
        Locale.ROOT,
        "To add: %,d. To change: %,d. To remove: %,d.%n",
        changes.added(),
        changes.changed(),
        changes.removed());
    out.printf(
        Locale.ROOT,
        "Resolving %s would take about %s (%.2f hours), by the model's speed on a sample.%n",
        count(tally.wordsToResolve(), "word", "words"),
        Durations.of(seconds),
        seconds / 3600);
    if (refusal != null) {
      out.println("The command would be refused: " + refusal);
    }
    out.println("Nothing was written.");
  }

  /** With the splitter's count of words in place of the estimate. */
  private static InputRecord counted(InputRecord record) {
    if (record.isRejected()) {
      return record;
    }
    int words = record.toDocument().document().wordCount();
    return words > WordLimit.MOST ? Records.tooLong(record, words) : record.withWords(words);
  }

  /** All slots that are there work at once, since they share memory and devices. */
  private static double wordsPerSecond(Workbench bench, JavaRDD<InputRecord> work) {
    List<String> sample = new ArrayList<>();
    int room = SAMPLE_CHARACTERS;
    for (String text :
        work.filter(record -> record.words() > 0)
            .map(record -> StringUtils.left(record.text(), SAMPLE_CHARACTERS))
            .take(SAMPLE_DOCUMENTS)) {
      sample.add(StringUtils.left(text, room));
      room = Math.max(0, room - text.length());
    }
    sample.removeIf(String::isEmpty);
    Annotator annotator = bench.annotator();
    int slots = bench.capacity().slots();
    int tasks = Math.min(slots, work.context().defaultParallelism());
    return slots
        * JavaSparkContext.fromSparkContext(work.context())
            .parallelize(Collections.nCopies(tasks, 0), tasks)
            .mapToDouble(task -> bestRate(annotator, sample))
            .mean();
  }

  private static double bestRate(Annotator annotator, List<String> sample) {
    CorefModel model = annotator.loaded();
    long end = System.nanoTime() + TRIAL_NANOS;
    double best = 0;
    int rounds = 0;
    while (rounds++ < 2 || System.nanoTime() - end < 0) {
      long start = System.nanoTime();
      List<Document> documents = sample.stream().map(text -> Splitter.split("", text)).toList();
      model.resolve(documents, annotator.options(), words -> {});
      best =
          Math.max(
              best,
              Math.max(1, documents.stream().mapToLong(Document::wordCount).sum())
                  * 1e9
                  / (System.nanoTime() - start));
    }
    return best;
  }
}
