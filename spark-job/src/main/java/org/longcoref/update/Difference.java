package org.longcoref.update;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.Packed;
import org.longcoref.plan.Ids;
import org.longcoref.plan.Plan;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.plan.UnitShuffle;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import scala.Tuple2;

/**
 * Today's input against a run's documents, joined by id. It rests on nothing but the run's whole
 * units, so after a kill it is simply worked out again. Only digests are shuffled, and the driver
 * sees only sums.
 */
public final class Difference implements AutoCloseable {
  /** Bounds the ids that one task must remember. */
  private static final long WORDS_PER_TASK = 2_000_000;

  private static final int UNITS_PER_TASK = 8;

  private final JavaRDD<InputRecord> records;
  private final JavaRDD<Verdict> verdicts;
  private final Tally tally;

  /** The records are read several times, so they should be {@link Pinned}. */
  public Difference(
      JavaRDD<InputRecord> records,
      Survey survey,
      String commonFolder,
      RunFolder folder,
      List<UnitReport> units)
      throws IOException {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(records.context());
    Plan byId =
        new Plan(
            survey.weights,
            survey.digests,
            Math.min(WORDS_PER_TASK, 1 + survey.words() / spark.defaultParallelism()));
    BitSet all = new BitSet();
    all.set(0, byId.units.size());
    JavaPairRDD<String, Verdict.Settled> today =
        (byId.units.isEmpty()
                ? records
                : UnitShuffle.of(records.map(InputRecord::digested), byId, all))
            .mapPartitionsToPair(unit -> settled(unit, commonFolder));
    this.records = records;
    this.verdicts =
        today
            .cogroup(
                stored(spark, folder, units),
                Math.max(byId.units.size(), 1 + units.size() / UNITS_PER_TASK))
            .flatMap(id -> Verdict.on(id._2()._1(), id._2()._2()).iterator())
            .persist(StorageLevel.DISK_ONLY());
    this.tally = verdicts.treeAggregate(new Tally(), Tally::add, Tally::merge);
  }

  public Tally tally() {
    return tally;
  }

  /** The new and changed documents under their settled ids, and all that is rejected. */
  public JavaRDD<InputRecord> work() {
    Broadcast<BitSet> likely =
        JavaSparkContext.fromSparkContext(records.context()).broadcast(tally.ordersToResolve);
    JavaPairRDD<Long, String> ids =
        verdicts
            .filter(Verdict::needsTheModel)
            .map(Verdict::record)
            .mapToPair(record -> new Tuple2<>(record.order(), record.id()));
    return records
        .filter(record -> likely.value().get(Tally.bitOf(record.order())))
        .mapToPair(record -> new Tuple2<>(record.order(), Packed.of(record)))
        // A table's equal rows share their order.
        .reduceByKey((one, copy) -> one, (int) (1 + tally.wordsToResolve() / WORDS_PER_TASK))
        .join(ids)
        .map(found -> Packed.open(found._2()._1()).withId(found._2()._2()))
        .union(
            verdicts.filter(verdict -> verdict.kind == Verdict.Kind.REJECTED).map(Verdict::record));
  }

  /** The verdicts for which stored rows must change or go. */
  JavaRDD<Verdict> amendments() {
    return verdicts.filter(verdict -> !verdict.outdated().isEmpty());
  }

  @Override
  public void close() {
    verdicts.unpersist(false);
  }

  private static Iterator<Tuple2<String, Verdict.Settled>> settled(
      Iterator<InputRecord> unit, String commonFolder) {
    Ids ids = new Ids(commonFolder);
    return Records.stream(unit)
        .map(record -> new Verdict.Settled(record, ids))
        .map(settled -> new Tuple2<>(settled.id, settled))
        .iterator();
  }

  private static JavaPairRDD<String, Stored> stored(
      JavaSparkContext spark, RunFolder folder, List<UnitReport> units) throws IOException {
    RunParts run = RunParts.of(folder, spark);
    List<String> reports = new ArrayList<>();
    for (UnitReport unit : units) {
      reports.add(Manifest.JSON.writeValueAsString(unit));
    }
    return spark
        .parallelize(reports, Math.max(spark.defaultParallelism(), units.size() / UNITS_PER_TASK))
        .flatMap(
            report -> Stored.in(run, Manifest.JSON.readValue(report, UnitReport.class)).iterator())
        .mapToPair(stored -> new Tuple2<>(stored.id, stored));
  }
}
