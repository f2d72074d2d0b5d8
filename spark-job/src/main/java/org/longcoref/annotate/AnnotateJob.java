package org.longcoref.annotate;

import static org.longcoref.message.Plural.count;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.cast.Cast;
import org.longcoref.corpus.InputRecord;
import org.longcoref.input.InputFile;
import org.longcoref.input.Storage;
import org.longcoref.message.Secrets;
import org.longcoref.message.Terminal;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.plan.Capacity;
import org.longcoref.plan.Plan;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.run.Manifest;
import org.longcoref.run.Parts;
import org.longcoref.run.RunFiles;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.run.Version;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;
import org.longcoref.udf.Annotator;
import org.longcoref.udf.ShippedModel;

/** The main job: survey the corpus, pack it into units, and run those that are not yet done. */
public final class AnnotateJob {
  private static final int UNMATCHED_SHOWN = 20;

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
  private String longestDocument = "";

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
            Secrets.hide(request.modelLocation()),
            ModelLocator.checksum(request.model()));
  }

  public Summary execute() throws IOException, InterruptedException {
    try (RunFolder folder = new RunFolder(request.output(), hadoop)) {
      refuseInputsIn(folder.layout());
      Optional<Manifest> earlier = folder.manifest();
      if (earlier.isEmpty()) {
        refuseOthersFiles(folder.contents());
      }
      // A whole run is only read, unless it was cut off while tidying up.
      if (request.overwrite()
          || earlier.isEmpty()
          || !isWhole(folder, earlier.get())
          || folder.hasStaging()) {
        folder.claim(messages);
        earlier = folder.manifest();
      }
      if (earlier.isEmpty() || request.overwrite()) {
        return run(folder, null);
      }
      new Changes(request.output(), earlier.get()).refuseOtherSettings(request, model);
      return isWhole(folder, earlier.get()) ? confirm(earlier.get()) : run(folder, earlier.get());
    } catch (Exception | OutOfMemoryError e) {
      if (ExceptionUtils.indexOfType(e, OutOfMemoryError.class) >= 0) {
        throw new OutOfMemory(largestInput(), e);
      }
      throw e;
    }
  }

  private static boolean isWhole(RunFolder folder, Manifest manifest) throws IOException {
    return manifest.complete() && new Parts(folder.layout(), manifest).damage().isEmpty();
  }

  private String largestInput() {
    if (!longestDocument.isEmpty()) {
      return "The longest document is " + longestDocument + ".";
    }
    InputFile largest =
        Collections.max(request.corpus().files(), Comparator.comparingLong(InputFile::size));
    return "The largest file is " + Terminal.safe(Storage.display(largest.path())) + ".";
  }

  private void refuseInputsIn(RunFiles run) throws IOException {
    Predicate<String> isOwned = run.ownership();
    for (InputFile input : request.corpus().files()) {
      Path path = new Path(input.path());
      if (run.root().toUri().getScheme().equals(path.toUri().getScheme())
          && Objects.equals(run.root().toUri().getAuthority(), path.toUri().getAuthority())
          && isOwned.test(Folders.real(run.files(), path))) {
        throw new BadInputException(
            "The input %s lies where the run in %s is written. Name another --output."
                .formatted(Terminal.safe(Storage.display(input.path())), request.output()));
      }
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
    longestDocument = survey.longest();
    stopwatch.lap(Stopwatch.SURVEY);
    Hardware here = preload.join();
    stopwatch.lap(Stopwatch.START_UP);

    Manifest.Inputs inputs = request.describeInputs(survey.digest());
    Capacity capacity = Capacity.of(context, request.hardware().device(), here);
    Plan plan = new Plan(survey.weights, survey.digests, unitWords(survey, capacity, resumed));
    List<UnitReport> reports = new ArrayList<>();
    Manifest unfinished = manifest(inputs, plan, List.of(), 0, null);
    if (resumed != null) {
      new Changes(request.output(), resumed).refuseOtherInputs(inputs);
      if (resumed.complete()) {
        List<Parts.Damage> damage = new Parts(folder.layout(), resumed).damage();
        messages.println(Parts.describe(folder.layout(), damage) + " That work is done again.");
        folder.reopen(unfinished, damage);
      }
      reports.addAll(folder.recover(plan, request.tables()));
    } else {
      survey.refuseIfAllFail();
      if (!request.keepGoing()) {
        survey.refuseIfMostFail();
      }
      folder.begin(unfinished, plan, request.tables());
    }
    int kept = reports.size();
    announce(survey, plan, here, resumed == null ? null : kept);
    stopwatch.lap(Stopwatch.SURVEY);

    reports.addAll(
        new UnitStage(
                records, request.corpus().commonFolder(), plan, reports, request.tables(), folder)
            .run(annotator, capacity.share(plan.units), messages));
    stopwatch.lap(Stopwatch.ANNOTATE);
    Manifest.Counts counts = UnitReport.totals(reports);
    if (counts.documents() == 0) {
      throw Survey.nothingToAnnotate(
          counts.errorsByReason(),
          reports.stream()
              .map(UnitReport::firstError)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(""));
    }
    Map<String, Long> parts = folder.finishTables(request.tables(), reports);
    stopwatch.lap(Stopwatch.FINISH);
    Manifest manifest = manifest(inputs, plan, reports, kept, parts);
    folder.write(manifest);
    reportUnmatchedCast(reports);
    return new Summary(request.output(), manifest, UnitReport.firstPreview(reports));
  }

  private void reportUnmatchedCast(List<UnitReport> reports) {
    List<Cast.Member> unmatched =
        request
            .options()
            .cast()
            .outside(
                reports.stream()
                    .flatMap(report -> report.castRows().stream())
                    .collect(Collectors.toSet()));
    if (!unmatched.isEmpty()) {
      messages.printf(
          "%s of the cast matched nothing: %s%s.%n",
          count(unmatched.size(), "row", "rows"),
          unmatched.stream()
              .limit(UNMATCHED_SHOWN)
              .map(
                  member ->
                      "%s (row %d)".formatted(Terminal.shortened(member.name(), 40), member.row()))
              .collect(Collectors.joining(", ")),
          unmatched.size() > UNMATCHED_SHOWN ? " and more" : "");
    }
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

  /** With no parts, the manifest of a run that has just begun. */
  private Manifest manifest(
      Manifest.Inputs inputs,
      Plan plan,
      List<UnitReport> all,
      int kept,
      @Nullable Map<String, Long> parts) {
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
        parts != null,
        model,
        request.settings(precision.isEmpty() ? null : precision),
        inputs,
        request.tables().stream().map(Table::folderName).toList(),
        UnitReport.totals(all),
        new Manifest.Work(plan.unitWords, plan.units.size(), kept, executors),
        stopwatch.times(UnitReport.totals(all.subList(kept, all.size())).words(), all),
        parts);
  }
}
