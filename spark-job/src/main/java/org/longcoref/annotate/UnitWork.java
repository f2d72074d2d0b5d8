package org.longcoref.annotate;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.Row;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.KeptColumns;
import org.longcoref.message.Secrets;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Effort;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.WordLimit;
import org.longcoref.plan.Ids;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.resolve.Resolution;
import org.longcoref.run.AttemptFiles;
import org.longcoref.run.Manifest;
import org.longcoref.run.Preview;
import org.longcoref.run.UnitReport;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.DocumentRows;
import org.longcoref.tables.ErrorRows;
import org.longcoref.tables.QuotationRows;
import org.longcoref.tables.SectionRows;
import org.longcoref.tables.Table;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.udf.Annotator;

/** Takes one unit's records through the model into rows, each record to errors or to the rest. */
final class UnitWork {
  private record Begun(InputRecord record, LabelledDocument input) {}

  private final Annotator annotator;
  private final List<Table> tables;
  private final LongAccumulator progress;
  private final Ids ids;
  private final Suspects suspects;
  private final AttemptFiles files;
  private final TaskContext task = TaskContext.get();
  private final Map<String, Long> errors = new TreeMap<>();
  private final Set<Integer> castRows = new TreeSet<>();
  private final Set<Long> qualified = new HashSet<>();
  private long weightRead;
  private long wordsRead;
  private long documents;
  private long words;
  private long mentions;
  private long entities;
  private long quotations;
  private long sections;
  private long notEnglish;
  private long qualifiedIds;
  private @Nullable Preview preview;
  private @Nullable String firstError;

  UnitWork(UnitTask settings, Suspects suspects, AttemptFiles files) {
    this.annotator = settings.annotator();
    this.tables = settings.tables();
    this.progress = settings.progress();
    this.ids = new Ids(settings.commonFolder());
    this.suspects = suspects;
    this.files = files;
  }

  UnitReport run(List<InputRecord> records, long digest) throws IOException, InterruptedException {
    try (Effort effort = Effort.watch()) {
      Annotator.Placement placement = annotator.placement();
      CorefModel model = annotator.loaded();
      long start = System.nanoTime();
      for (List<InputRecord> batch : batches(admit(records), model.batchWords())) {
        suspects.watch(batch, wordsDone -> resolve(batch, model, wordsDone));
      }
      long errorCount = errors.values().stream().mapToLong(Long::longValue).sum();
      return new UnitReport(
          task.partitionId(),
          digest,
          files.name(),
          files.finish(),
          new Manifest.Counts(
              documents,
              errorCount,
              words,
              mentions,
              entities,
              quotations,
              sections,
              notEnglish,
              qualifiedIds,
              errors),
          executor(placement),
          (System.nanoTime() - start) / 1_000_000,
          effort.millis(),
          effort.encoderMultiplyAccumulates(),
          effort.traffic(),
          preview,
          firstError,
          castRows);
    }
  }

  private List<InputRecord> admit(List<InputRecord> records) {
    List<InputRecord> admitted = new ArrayList<>();
    for (InputRecord given : records) {
      InputRecord record = ids.settle(given);
      record = record.isRejected() ? record : suspects.judge(record);
      if (record.isRejected()) {
        reject(record);
      } else {
        admitted.add(record);
        if (!record.id().equals(given.id())) {
          qualified.add(record.order());
        }
      }
    }
    return admitted;
  }

  private List<List<InputRecord>> batches(List<InputRecord> records, int batchWords) {
    List<List<InputRecord>> batches = new ArrayList<>();
    long room = 0;
    for (InputRecord record : records) {
      boolean alone = suspects.includes(record);
      if (room <= 0 || alone) {
        batches.add(new ArrayList<>());
        room = alone ? 0 : batchWords;
      }
      batches.get(batches.size() - 1).add(record);
      room -= Records.weight(record);
    }
    return batches;
  }

  /** Documents are split as the network nears them, and written as soon as they are linked. */
  private void resolve(List<InputRecord> batch, CorefModel model, IntConsumer wordsDone) {
    Queue<Begun> begun = new ArrayDeque<>();
    Iterator<Document> texts =
        batch.stream()
            .<Document>mapMulti(
                (record, next) -> {
                  LabelledDocument input = documentOf(record);
                  if (input != null) {
                    begun.add(new Begun(record, input));
                    weightRead += Records.weight(record);
                    wordsRead += input.document().wordCount();
                    next.accept(input.document());
                  }
                })
            .iterator();
    // Progress is in the survey's estimated words, which the total is in.
    model.resolve(
        texts,
        annotator.options(),
        wordsDone.andThen(count -> advance((double) count * weightRead / wordsRead)),
        resolution -> {
          Begun done = begun.remove();
          Effort.run(Stage.WRITING, () -> write(done.record, done.input, resolution));
        });
  }

  private @Nullable LabelledDocument documentOf(InputRecord record) {
    LabelledDocument input;
    try {
      input = Effort.call(Stage.SPLITTING, record::toDocument);
    } catch (RuntimeException e) {
      reject(record.rejected("unsplittable", "It could not be split into words: " + e));
      return null;
    }
    if (input.document().wordCount() > WordLimit.MOST) {
      reject(Records.tooLong(record, input.document().wordCount()));
      return null;
    }
    return input;
  }

  private void reject(InputRecord record) {
    errors.merge(Objects.requireNonNull(record.reason()), 1L, Long::sum);
    firstError = firstError != null ? firstError : Survey.explain(record);
    files.write(
        Table.ERRORS,
        ErrorRows.toRow(
            record.id(),
            record.source(),
            record.reason(),
            Secrets.hide(Objects.requireNonNull(record.message()))));
  }

  private void advance(double weight) {
    if (task.isInterrupted()) {
      throw new TaskKilledException("The unit is no longer wanted");
    }
    progress.add(Math.round(weight));
  }

  private void write(InputRecord item, LabelledDocument input, Resolution resolution) {
    Document document = input.document();
    for (Resolution.Cluster cluster : resolution.clusters()) {
      files.write(Table.CLUSTERS, ClusterRows.toRow(document, cluster));
    }
    resolution
        .quotations()
        .forEach(one -> files.write(Table.QUOTATIONS, QuotationRows.toRow(document, one)));
    resolution
        .sections()
        .forEach(one -> files.write(Table.SECTIONS, SectionRows.toRow(document, one)));
    Row stats =
        CacheStatsRows.toRow(
            input,
            new CacheStatsRows.Provenance(item.markupSha256(), KeptColumns.parse(item.columns())),
            annotator.options().cache(),
            resolution);
    files.write(Table.CACHE_STATS, stats);
    if (tables.contains(Table.DOCUMENTS)) {
      files.write(Table.DOCUMENTS, DocumentRows.toRow(document, item.source(), item.order()));
    }
    documents++;
    qualifiedIds += qualified.contains(item.order()) ? 1 : 0;
    words += document.wordCount();
    mentions += resolution.mentionCount();
    entities += resolution.clusters().size();
    quotations += resolution.quotations().size();
    sections += resolution.sections().size();
    castRows.addAll(resolution.castRows());
    notEnglish += CacheStatsRows.isNotEnglish(stats) ? 1 : 0;
    if (preview == null && !resolution.clusters().isEmpty()) {
      preview = Preview.of(item.order(), document, resolution);
    }
  }

  private static Manifest.Executor executor(Annotator.Placement placement) {
    return new Manifest.Executor(
        SparkEnv.get().executorId(),
        SparkEnv.get().blockManager().blockManagerId().host(),
        placement.hardware().description(),
        placement.hardware().precision().name().toLowerCase(Locale.ROOT),
        placement.assignedGpu(),
        placement.threads(),
        placement.modelLoads(),
        1);
  }
}
