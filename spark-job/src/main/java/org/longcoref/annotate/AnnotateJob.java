package org.longcoref.annotate;

import static org.longcoref.message.Plural.count;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.corpus.InputRecord;
import org.longcoref.message.Terminal;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.plan.Capacity;
import org.longcoref.plan.Plan;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.run.Version;
import org.longcoref.tables.Table;
import org.longcoref.udf.Annotator;
import org.longcoref.udf.ShippedModel;

/** The main job: survey the corpus, pack it into units, and run those that are not yet done. */
public final class AnnotateJob {
  /** Spark, started no sooner than it is needed. */
  public interface SparkSource {
    boolean isEmbedded();

    SparkSession session();
  }

  private final Request request;
  private final Configuration hadoop;
  private final SparkSource spark;
  private final Stopwatch stopwatch;
  private final PrintWriter messages;
  private final Manifest.Model model;

  public AnnotateJob(
      Request request,
      Configuration hadoop,
      SparkSource spark,
      Stopwatch stopwatch,
      PrintWriter messages) {
    this.request = request;
    this.hadoop = hadoop;
    this.spark = spark;
    this.stopwatch = stopwatch;
    this.messages = messages;
    this.model =
        new Manifest.Model(
            request.model().config().name(),
            request.modelLocation(),
            ModelLocator.checksum(request.model()));
  }

  public Summary execute() throws IOException, InterruptedException {
    try (RunFolder folder = new RunFolder(request.output(), hadoop)) {
      Optional<Manifest> earlier = folder.manifest();
      if (earlier.isEmpty()) {
        refuseOthersFiles(folder.contents());
      }
      // A finished run is only read, unless it was cut off while tidying up.
      if (request.overwrite()
          || !earlier.map(Manifest::complete).orElse(false)
          || folder.hasStaging()) {
        folder.claim(messages);
        earlier = folder.manifest();
      }
      if (earlier.isEmpty() || request.overwrite()) {
        return run(folder, null);
      }
      new Changes(request.output(), earlier.get()).refuseOtherSettings(request, model);
      return earlier.get().complete() ? confirm(earlier.get()) : run(folder, earlier.get());
    }
  }

  private void refuseOthersFiles(List<String> contents) {
    for (Table table : Table.values()) {
      if (contents.contains(table.folderName())) {
        throw new BadInputException(
            "%s has \"%s\" but no manifest, so that may not be a run's to replace. Remove it, or name another --output."
                .formatted(request.output(), table.folderName()));
      }
    }
    if (!contents.isEmpty() && !request.overwrite()) {
      throw new BadInputException(
          "%s is not empty (it has %s). Name another --output, or add --overwrite to write beside those files, which stay."
              .formatted(request.output(), Terminal.safe(contents.get(0))));
    }
  }

  private Summary confirm(Manifest finished) {
    if (!finished.inputs().listing().equals(request.corpus().fingerprint())) {
      String digest =
          Survey.of(Records.of(request.corpus(), request.limit(), spark.session())).digest();
      new Changes(request.output(), finished).refuseOtherInputs(request.describeInputs(digest));
    }
    messages.println(
        request.output()
            + " is already complete, and is left as it is. --overwrite runs it again.");
    return new Summary(request.output(), finished, null);
  }

  private Summary run(RunFolder folder, @Nullable Manifest resumed)
      throws IOException, InterruptedException {
    reportSkippedFiles();
    CompletableFuture<@Nullable Hardware> preload =
        spark.isEmbedded()
            ? CompletableFuture.supplyAsync(
                annotator(ShippedModel.inPlace(request.model()))::preload)
            : CompletableFuture.completedFuture(null);
    SparkContext context = spark.session().sparkContext();
    Annotator annotator = annotator(ShippedModel.ship(context, request.model()));
    failAtOnceWithoutGpu(context, annotator, preload);
    stopwatch.lap(Stopwatch.START_UP);
    JavaRDD<InputRecord> records = Records.of(request.corpus(), request.limit(), spark.session());
    Survey survey = Survey.of(records);
    stopwatch.lap(Stopwatch.SURVEY);
    Hardware here = preload.join();
    stopwatch.lap(Stopwatch.START_UP);

    Manifest.Inputs inputs = request.describeInputs(survey.digest());
    Capacity capacity = Capacity.of(context, request.hardware().device(), here);
    Plan plan = new Plan(survey.weights, survey.digests, unitWords(survey, capacity, resumed));
    if (resumed != null) {
      new Changes(request.output(), resumed).refuseOtherInputs(inputs);
    } else {
      if (!request.keepGoing()) {
        survey.refuseIfMostFail();
      }
      if (folder.manifest().isPresent()) {
        folder.removeStatistics();
      }
      folder.begin(manifest(inputs, plan, null, 0));
    }
    List<UnitReport> reports = new ArrayList<>(folder.recover(plan, request.tables()));
    int kept = reports.size();
    announce(survey, plan, here, resumed == null ? null : kept);
    stopwatch.lap(Stopwatch.SURVEY);

    reports.addAll(
        new UnitStage(records, plan, reports, request.tables(), folder)
            .run(annotator, capacity.share(plan.units), messages));
    stopwatch.lap(Stopwatch.ANNOTATE);
    folder.fillEmptyTables(request.tables());
    stopwatch.lap(Stopwatch.FINISH);
    Manifest manifest = manifest(inputs, plan, reports, kept);
    folder.write(manifest);
    return new Summary(request.output(), manifest, UnitReport.firstPreview(reports));
  }

  private Annotator annotator(ShippedModel shipped) {
    return new Annotator(
        shipped, request.options(), request.hardware().device(), request.hardware().precision(), 0);
  }

  /** The survey of a large corpus takes minutes, which a missing GPU should not wait for. */
  private void failAtOnceWithoutGpu(
      SparkContext context, Annotator annotator, CompletableFuture<?> preload) {
    if (request.hardware().device() != Device.GPU) {
      return;
    }
    preload.join();
    if (!context.isLocal()) {
      JavaSparkContext.fromSparkContext(context)
          .parallelize(List.of(0), 1)
          .foreach(probe -> annotator.placement());
    }
  }

  private long unitWords(Survey survey, Capacity capacity, @Nullable Manifest resumed)
      throws IOException {
    if (resumed != null) {
      return resumed.work().unitWords();
    }
    return request.unitWords() != null
        ? request.unitWords()
        : capacity.unitWords(survey.words(), request.model().encoder());
  }

  private void reportSkippedFiles() {
    Map<String, List<String>> byReason = new TreeMap<>();
    request
        .corpus()
        .skipped()
        .forEach(
            file ->
                byReason.computeIfAbsent(file.reason(), r -> new ArrayList<>()).add(file.path()));
    byReason.forEach(
        (reason, paths) ->
            messages.printf(
                "Skipped %s (%s)%s %s%n",
                count(paths.size(), "file", "files"),
                reason,
                paths.size() == 1 ? ":" : ", such as",
                Terminal.safe(paths.get(0))));
  }

  private void announce(Survey survey, Plan plan, @Nullable Hardware here, @Nullable Integer kept) {
    survey
        .guessedCharsets()
        .forEach(
            (charset, files) ->
                messages.printf(
                    "Took %s for %s. If that is wrong, give --encoding.%n",
                    count(files, "file", "files"), charset));
    messages.printf(
        "Annotating %s, about %s, with %s%s.%n",
        count(survey.records(), "document", "documents"),
        count(survey.words(), "word", "words"),
        model.name(),
        here == null ? "" : " on " + here.description());
    if (kept != null) {
      messages.printf("Resuming: %s of %s units are already done.%n", kept, plan.units.size());
    }
  }

  /** With no reports, the manifest of a run that has just begun. */
  private Manifest manifest(
      Manifest.Inputs inputs, Plan plan, @Nullable List<UnitReport> reports, int kept) {
    List<UnitReport> all = reports == null ? List.of() : reports;
    List<Manifest.Executor> executors = UnitReport.executors(all);
    String precision =
        executors.stream()
            .map(Manifest.Executor::precision)
            .distinct()
            .sorted()
            .collect(Collectors.joining(","));
    return new Manifest(
        Manifest.FORMAT_VERSION,
        Manifest.WRITER,
        Version.CURRENT,
        reports != null,
        model,
        request.settings(precision.isEmpty() ? null : precision),
        inputs,
        request.tables().stream().map(Table::folderName).toList(),
        UnitReport.totals(all),
        new Manifest.Work(plan.unitWords, plan.units.size(), kept, executors),
        stopwatch.times(UnitReport.totals(all.subList(kept, all.size())).words(), all));
  }
}
