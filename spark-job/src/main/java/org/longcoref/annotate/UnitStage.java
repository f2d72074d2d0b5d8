package org.longcoref.annotate;

import java.util.BitSet;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.plan.CoreShare;
import org.longcoref.plan.Plan;
import org.longcoref.plan.UnitShuffle;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.tables.Table;
import org.longcoref.udf.Annotator;

/** The stage of a run in which the model works, over the units that are not yet done. */
final class UnitStage {
  /**
   * Spark tries a task only so often, while a user who kills a run does so at much the same time.
   */
  private static final int DEATHS_TO_BLAME_ON_A_CLUSTER = 2;

  private static final int DEATHS_TO_BLAME_EMBEDDED = 3;

  private final JavaRDD<InputRecord> records;
  private final String commonFolder;
  private final Plan plan;
  private final List<Table> tables;
  private final RunFolder folder;
  private final BitSet wanted = new BitSet();
  private final LongAccumulator words;
  private int firstNumber;

  UnitStage(
      JavaRDD<InputRecord> records,
      String commonFolder,
      Plan plan,
      List<UnitReport> done,
      List<Table> tables,
      RunFolder folder) {
    this.records = records;
    this.commonFolder = commonFolder;
    this.plan = plan;
    this.tables = tables;
    this.folder = folder;
    this.words = records.context().longAccumulator();
    wanted.set(0, plan.units.size());
    done.forEach(report -> wanted.clear(report.unit()));
  }

  /** An update's units are numbered after those that the run has. */
  UnitStage numberedFrom(int first) {
    firstNumber = first;
    return this;
  }

  /** With no share, every task slot takes a unit. */
  List<UnitReport> run(Annotator annotator, @Nullable CoreShare share, Audience audience)
      throws InterruptedException {
    if (wanted.isEmpty()) {
      return List.of();
    }
    List<Plan.Unit> units = wanted.stream().mapToObj(plan.units::get).toList();
    long total = plan.units.stream().mapToLong(Plan.Unit::words).sum();
    long left = units.stream().mapToLong(Plan.Unit::words).sum();
    JavaRDD<String> reports =
        attempts(share == null ? annotator : annotator.withThreads(share.threads()));
    LiveWords live = new LiveWords(words);
    records.context().addSparkListener(live);
    try (Audience.Meter progress = audience.meter(total - left, total)) {
      return new UnitRunner(reports, plan, folder, firstNumber)
          .run(
              units,
              share == null ? units.size() : share.tasks(),
              live,
              done -> progress.show(total - left + done));
    } finally {
      records.context().removeSparkListener(live);
    }
  }

  /** Computing a partition makes an attempt at the unit of that number, and gives its report. */
  JavaRDD<String> attempts(Annotator annotator) {
    SparkContext context = records.context();
    UnitTask task =
        new UnitTask(
            annotator,
            tables,
            folder.attempts(),
            folder.traces(),
            commonFolder,
            context.isLocal() ? DEATHS_TO_BLAME_EMBEDDED : DEATHS_TO_BLAME_ON_A_CLUSTER,
            JavaSparkContext.fromSparkContext(context)
                .broadcast(new SerializableConfiguration(context.hadoopConfiguration())),
            words);
    return UnitShuffle.of(records, plan, wanted)
        .mapPartitions(unit -> List.of(task.run(unit)).iterator());
  }
}
