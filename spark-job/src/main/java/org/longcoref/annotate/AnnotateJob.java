package org.longcoref.annotate;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.input.InputFile;
import org.longcoref.input.Storage;
import org.longcoref.message.Terminal;
import org.longcoref.plan.CoreShare;
import org.longcoref.plan.Plan;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.run.Manifest;
import org.longcoref.run.Parts;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.update.Difference;
import org.longcoref.update.Pinned;
import org.longcoref.update.Revision;
import org.longcoref.update.Tally;

/** The main job: survey the corpus, pack it into units, and run those that are not yet done. */
public final class AnnotateJob {
  private final Request request;
  private final Configuration hadoop;
  private final SparkSource spark;
  private final Stopwatch stopwatch;
  private final Audience audience;
  private final Notices notices;
  private final Manifest.Model model;
  private String longestDocument = "";

  public AnnotateJob(
      Request request,
      Configuration hadoop,
      SparkSource spark,
      Stopwatch stopwatch,
      Audience audience) {
    this.request = request;
    this.hadoop = hadoop;
    this.spark = spark;
    this.stopwatch = stopwatch;
    this.audience = audience;
    this.notices = new Notices(request, audience.messages());
    this.model = request.describeModel();
  }

  public Summary execute() throws IOException, InterruptedException {
    try (RunFolder folder = new RunFolder(request.output(), hadoop)) {
      Optional<Manifest> earlier = Destination.check(folder, request);
      // A whole run is only read, unless it was cut off while tidying up.
      if (request.mode() != Request.Mode.RESUME
          || earlier.isEmpty()
          || !isWhole(folder, earlier.get())
          || folder.hasStaging()) {
        folder.claim(audience.messages());
        earlier = folder.manifest();
      }
      Request asked = earlier.map(request::given).orElse(request);
      return earlier.isEmpty() || asked.mode() == Request.Mode.OVERWRITE
          ? begin(folder, 0)
          : new AnnotateJob(asked, hadoop, spark, stopwatch, audience).goOn(folder, earlier.get());
    } catch (Exception | OutOfMemoryError e) {
      if (ExceptionUtils.indexOfType(e, OutOfMemoryError.class) >= 0) {
        throw new OutOfMemory(largestInput(), e);
      }
      throw e;
    }
  }

  private Summary goOn(RunFolder folder, Manifest earlier)
      throws IOException, InterruptedException {
    new Changes(request.output(), earlier).refuseOtherSettings(request, model);
    if (request.mode() == Request.Mode.RESUME) {
      return isWhole(folder, earlier)
          ? confirm(folder, earlier)
          : earlier.update() == null ? resume(folder, earlier) : update(folder, earlier);
    }
    if (Changes.isByThisVersion(earlier)) {
      return update(folder, earlier);
    }
    audience
        .messages()
        .println(
            request.output()
                + " is by another version of longcoref, whose answers differ, so all is annotated again.");
    return begin(folder, earlier.counts().documents());
  }

  private static boolean isWhole(RunFolder folder, Manifest manifest) throws IOException {
    return manifest.complete() && new Parts(folder.layout(), manifest).damage().isEmpty();
  }

  private Summary confirm(RunFolder folder, Manifest finished) throws IOException {
    String listing = request.corpus().fingerprint();
    if (listing == null || !listing.equals(finished.inputs().listing())) {
      String digest =
          Survey.of(Records.of(request.corpus(), request.limit(), spark.session())).digest();
      new Changes(request.output(), finished).refuseOtherInputs(request.describeInputs(digest));
    }
    request.tolerance().check(finished.counts());
    if (Changes.isByThisVersion(finished) && !folder.isMarkedSuccess()) {
      folder.markSuccess();
    }
    audience
        .messages()
        .println(
            request.output()
                + " is already complete, and is left as it is. --overwrite runs it again.");
    return new Summary(request.output(), finished, null);
  }

  /**
   * @param documentsBefore those of a run that this one updates by replacing it
   */
  private Summary begin(RunFolder folder, long documentsBefore)
      throws IOException, InterruptedException {
    Workbench bench = new Workbench(request, spark, stopwatch);
    JavaRDD<InputRecord> records = bench.records();
    Survey survey = survey(records);
    request.tolerance().check(survey);
    request.tolerance().checkShrinking(documentsBefore, documentsBefore - survey.accepted());
    Plan plan = new Plan(survey.weights, survey.digests, bench.unitWords(survey));
    Ledger ledger = ledger(survey, plan.unitWords, null);
    folder.begin(ledger.unfinished(plan.units.size()), plan, request.tables());
    notices.annotating(survey, bench.hardware());
    List<UnitReport> units = annotate(bench, stage(records, plan, List.of(), folder), plan);
    return finish(folder, ledger, units, UnitReport.totals(units), 0, units);
  }

  private Summary resume(RunFolder folder, Manifest earlier)
      throws IOException, InterruptedException {
    Workbench bench = new Workbench(request, spark, stopwatch);
    JavaRDD<InputRecord> records = bench.records();
    Survey survey = survey(records);
    Plan plan = new Plan(survey.weights, survey.digests, earlier.work().unitWords());
    Ledger ledger = ledger(survey, plan.unitWords, null);
    new Changes(request.output(), earlier).refuseOtherInputs(ledger.inputs());
    if (earlier.complete()) {
      reportDamage(folder, earlier);
      folder.reopen(
          ledger.unfinished(plan.units.size()),
          Changes.isByThisVersion(earlier) ? folder.wholeUnits(earlier) : List.of());
    }
    List<UnitReport> kept = folder.recover(plan, request.tables());
    notices.annotating(survey, bench.hardware());
    audience
        .messages()
        .printf("Resuming: %s of %s units are already done.%n", kept.size(), plan.units.size());
    List<UnitReport> fresh = annotate(bench, stage(records, plan, kept, folder), plan);
    List<UnitReport> units = Stream.concat(kept.stream(), fresh.stream()).toList();
    return finish(folder, ledger, units, UnitReport.totals(units), kept.size(), fresh);
  }

  /** What is new is resolved first, so that old rows go only once their successors are safe. */
  private Summary update(RunFolder folder, Manifest earlier)
      throws IOException, InterruptedException {
    Workbench bench = new Workbench(request, spark, stopwatch);
    List<UnitReport> kept = folder.wholeUnits(earlier);
    try (Pinned input = new Pinned(bench.records())) {
      Survey survey = survey(input.records());
      if (request.mode() == Request.Mode.RESUME) {
        new Changes(request.output(), earlier)
            .refuseOtherInputs(request.describeInputs(survey.digest()));
      } else {
        request.tolerance().check(survey);
      }
      try (Difference difference =
          new Difference(input.records(), survey, request.corpus().commonFolder(), folder, kept)) {
        Tally tally = difference.tally();
        request.tolerance().check(tally, earlier);
        Ledger ledger = ledger(survey, earlier.work().unitWords(), tally.changes());
        if (tally.isNil() && earlier.counts().errors() == 0 && isWhole(folder, earlier)) {
          stopwatch.lap(Stopwatch.SURVEY);
          Manifest same =
              ledger.complete(
                  kept, earlier.counts(), kept.size(), 0, Objects.requireNonNull(earlier.parts()));
          folder.write(same);
          return new Summary(request.output(), same, null);
        }
        folder.reopen(ledger.unfinished(kept.size()), kept);
        folder.prepareUpdate(request.tables());
        JavaRDD<InputRecord> work = difference.work();
        Survey ofWork = Survey.of(work);
        Plan plan = new Plan(ofWork.weights, ofWork.digests, bench.unitWords(ofWork));
        int firstNew = kept.isEmpty() ? 0 : kept.get(kept.size() - 1).unit() + 1;
        notices.annotating(ofWork, bench.hardware());
        List<UnitReport> fresh =
            annotate(bench, stage(work, plan, List.of(), folder).numberedFrom(firstNew), plan);
        List<UnitReport> units =
            Revision.apply(
                difference,
                folder,
                Stream.concat(kept.stream(), fresh.stream()).toList(),
                firstNew,
                ledger.unitWords());
        return finish(
            folder,
            ledger,
            units,
            UnitReport.totals(units).withQualifiedIds(tally.qualifiedIds()),
            kept.size(),
            fresh);
      }
    }
  }

  private Survey survey(JavaRDD<InputRecord> records) {
    notices.skippedFiles();
    Survey survey = Survey.of(records);
    longestDocument = survey.longest();
    survey.refuseIfNoneHas(request.reading().keptColumns());
    notices.guessedCharsets(survey);
    return survey;
  }

  private Ledger ledger(Survey survey, long unitWords, Manifest.@Nullable Update update) {
    return new Ledger(
        request, model, stopwatch, request.describeInputs(survey.digest()), unitWords, update);
  }

  private UnitStage stage(
      JavaRDD<InputRecord> records, Plan plan, List<UnitReport> done, RunFolder folder) {
    return new UnitStage(
        records, request.corpus().commonFolder(), plan, done, request.tables(), folder);
  }

  private List<UnitReport> annotate(Workbench bench, UnitStage stage, Plan plan)
      throws InterruptedException {
    CoreShare share = bench.capacity().share(plan.units);
    List<UnitReport> reports = stage.run(bench.annotator(), share, audience);
    stopwatch.lap(Stopwatch.ANNOTATE);
    return reports;
  }

  private Summary finish(
      RunFolder folder,
      Ledger ledger,
      List<UnitReport> units,
      Manifest.Counts counts,
      int resumed,
      List<UnitReport> fresh)
      throws IOException {
    if (counts.documents() == 0 && counts.errors() > 0) {
      throw Survey.nothingToAnnotate(
          counts.errorsByReason(),
          Stream.concat(fresh.stream(), units.stream())
              .map(UnitReport::firstError)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(""));
    }
    request.tolerance().check(counts);
    Map<String, Long> parts = folder.finishTables(request.tables(), units);
    stopwatch.lap(Stopwatch.FINISH);
    Manifest manifest =
        ledger.complete(units, counts, resumed, UnitReport.totals(fresh).words(), parts);
    folder.write(manifest);
    notices.unmatchedCast(units);
    return new Summary(
        request.output(),
        manifest,
        UnitReport.firstPreview(ledger.update() == null ? units : fresh));
  }

  private void reportDamage(RunFolder folder, Manifest earlier) throws IOException {
    audience
        .messages()
        .println(
            Parts.describe(folder.layout(), new Parts(folder.layout(), earlier).damage())
                + " That work is done again.");
  }

  private String largestInput() {
    if (!longestDocument.isEmpty()) {
      return "The longest document is " + longestDocument + ".";
    }
    return request.corpus().files().stream()
        .max(Comparator.comparingLong(InputFile::size))
        .map(file -> "The largest file is " + Terminal.safe(Storage.display(file.path())) + ".")
        .orElse("");
  }
}
