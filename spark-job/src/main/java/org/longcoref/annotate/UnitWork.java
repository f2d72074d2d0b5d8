package org.longcoref.annotate;

import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.model.Effort;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.WordLimit;
import org.longcoref.plan.Records;
import org.longcoref.resolve.Resolution;
import org.longcoref.run.AttemptFiles;
import org.longcoref.run.Manifest;
import org.longcoref.run.Preview;
import org.longcoref.run.UnitReport;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.DocumentRows;
import org.longcoref.tables.ErrorRows;
import org.longcoref.tables.Table;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.udf.Annotator;

/** Takes one unit's records through the model into rows, each record to errors or to the rest. */
final class UnitWork {
  private record Accepted(String source, long order, LabelledDocument input) {}

  private final Annotator annotator;
  private final List<Table> tables;
  private final AttemptFiles files;
  private final LongConsumer progress;
  private final TaskContext task = TaskContext.get();
  private final Map<String, String> sourceById = new HashMap<>();
  private final Map<String, Long> errors = new TreeMap<>();
  private long digest;
  private long documents;
  private long words;
  private long mentions;
  private long entities;
  private long notEnglish;
  private long acceptedWords;
  private long acceptedWeight;
  private long resolvedWords;
  private long reportedWeight;
  private @Nullable Preview preview;

  UnitWork(Annotator annotator, List<Table> tables, AttemptFiles files, LongConsumer progress) {
    this.annotator = annotator;
    this.tables = tables;
    this.files = files;
    this.progress = progress;
  }

  UnitReport run(int unit, Iterator<InputRecord> records) throws IOException {
    try (Effort effort = Effort.watch()) {
      return run(unit, records, effort);
    }
  }

  private UnitReport run(int unit, Iterator<InputRecord> records, Effort effort)
      throws IOException {
    Annotator.Placement placement = annotator.placement();
    long start = System.nanoTime();
    Iterator<Accepted> accepted = Records.stream(records).mapMulti(this::admit).iterator();
    annotator
        .annotate(accepted, item -> item.input().document(), this::advance)
        .forEachRemaining(
            done -> Effort.run(Stage.WRITING, () -> write(done.item(), done.resolution())));
    long errorCount = errors.values().stream().mapToLong(Long::longValue).sum();
    return new UnitReport(
        unit,
        digest,
        files.name(),
        files.finish(),
        new Manifest.Counts(documents, errorCount, words, mentions, entities, notEnglish, errors),
        executor(placement),
        (System.nanoTime() - start) / 1_000_000,
        effort.millis(),
        effort.encoderMultiplyAccumulates(),
        preview);
  }

  private void admit(InputRecord record, Consumer<Accepted> accepted) {
    digest += Records.digest(record);
    LabelledDocument input = documentOf(record);
    if (input != null) {
      sourceById.put(record.id(), record.source());
      acceptedWords += input.document().wordCount();
      acceptedWeight += Records.weight(record);
      accepted.accept(new Accepted(record.source(), record.order(), input));
    }
  }

  private @Nullable LabelledDocument documentOf(InputRecord record) {
    if (record.isRejected()) {
      return reject(record);
    }
    String first = sourceById.get(record.id());
    if (first != null) {
      String message = "Its id is also that of " + first + ", which comes first and is kept.";
      return reject(record.rejected("duplicate_id", message));
    }
    LabelledDocument input;
    try {
      input = Effort.call(Stage.SPLITTING, record::toDocument);
    } catch (RuntimeException e) {
      return reject(record.rejected("unsplittable", "It could not be split into words: " + e));
    }
    int length = input.document().wordCount();
    return length > WordLimit.MOST ? reject(Records.tooLong(record, length)) : input;
  }

  private @Nullable LabelledDocument reject(InputRecord record) {
    errors.merge(Objects.requireNonNull(record.reason()), 1L, Long::sum);
    files.write(
        Table.ERRORS,
        ErrorRows.toRow(
            record.id(),
            record.source(),
            record.reason(),
            Objects.requireNonNull(record.message())));
    return null;
  }

  /** Reports in the survey's estimated words, which the total is in. */
  private void advance(int count) {
    if (task.isInterrupted()) {
      throw new TaskKilledException("The unit is no longer wanted");
    }
    resolvedWords += count;
    long weight = acceptedWeight * resolvedWords / Math.max(1, acceptedWords);
    progress.accept(weight - reportedWeight);
    reportedWeight = weight;
  }

  private void write(Accepted item, Resolution resolution) {
    Document document = item.input().document();
    for (Resolution.Cluster cluster : resolution.clusters()) {
      files.write(Table.CLUSTERS, ClusterRows.toRow(document, cluster));
    }
    Row stats = CacheStatsRows.toRow(item.input(), annotator.options().cache(), resolution);
    files.write(Table.CACHE_STATS, stats);
    if (tables.contains(Table.DOCUMENTS)) {
      files.write(Table.DOCUMENTS, DocumentRows.toRow(document, item.source(), item.order()));
    }
    documents++;
    words += document.wordCount();
    mentions += resolution.mentionCount();
    entities += resolution.clusters().size();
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
