package org.longcoref.annotate;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.longcoref.BadInputException;
import org.longcoref.plan.Plan;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.udf.ScalaSeqs;
import scala.Function0;
import scala.Function2;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Runs units and commits each as it ends. Spark hands the driver one result for a unit however many
 * attempts were made, and only that attempt's files enter the tables.
 */
final class UnitRunner {
  /** On an object store a commit is a few slow requests. */
  private static final int COMMIT_THREADS = 8;

  private final JavaRDD<String> reports;
  private final Plan plan;
  private final RunFolder folder;
  private final int firstNumber;
  private final ExecutorService committers = Executors.newFixedThreadPool(COMMIT_THREADS);
  private final CompletionService<UnitReport> commits = new ExecutorCompletionService<>(committers);
  private final List<SimpleFutureAction<?>> jobs = new ArrayList<>();

  /** The one element of each partition of {@code reports} is that unit's. */
  UnitRunner(JavaRDD<String> reports, Plan plan, RunFolder folder, int firstNumber) {
    this.firstNumber = firstNumber;
    this.reports = reports;
    this.plan = plan;
    this.folder = folder;
  }

  /** Runs the units in order, at most {@code atOnce} at a time. */
  List<UnitReport> run(List<Plan.Unit> units, int atOnce, LiveWords live, LongConsumer progress)
      throws InterruptedException {
    Queue<Plan.Unit> waiting = new ArrayDeque<>(units);
    List<UnitReport> done = new ArrayList<>();
    long doneWords = 0;
    try {
      submit(waiting, atOnce);
      while (done.size() < units.size()) {
        Future<UnitReport> commit = commits.poll(250, TimeUnit.MILLISECONDS);
        if (commit != null) {
          UnitReport report = commit.get();
          done.add(report);
          doneWords += plan.units.get(report.unit() - firstNumber).words();
          submit(waiting, 1);
        }
        throwIfAJobFailed();
        progress.accept(doneWords + live.words());
      }
      return done;
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } finally {
      jobs.stream().filter(job -> !job.isCompleted()).forEach(SimpleFutureAction::cancel);
      // Units that finished before a failure are still worth keeping.
      committers.shutdown();
      committers.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  private void submit(Queue<Plan.Unit> waiting, int count) {
    List<Object> partitions = new ArrayList<>();
    while (partitions.size() < count && !waiting.isEmpty()) {
      partitions.add(waiting.remove().number());
    }
    if (!partitions.isEmpty()) {
      Function2<Object, String, BoxedUnit> onResult = (index, json) -> commitLater(json);
      Function0<BoxedUnit> atEnd = () -> BoxedUnit.UNIT;
      jobs.add(
          (SimpleFutureAction<?>)
              ScalaSeqs.call(
                  reports.context(),
                  "submitJob",
                  reports.rdd(),
                  new OnlyElement(),
                  ScalaSeqs.of(partitions),
                  onResult,
                  atEnd));
    }
  }

  /** Called on the scheduler's thread, which must not wait. */
  @SuppressWarnings("FutureReturnValueIgnored") // The completion service hands it to run().
  private BoxedUnit commitLater(String json) {
    commits.submit(() -> commit(Manifest.JSON.readValue(json, UnitReport.class)));
    return BoxedUnit.UNIT;
  }

  private UnitReport commit(UnitReport report) throws IOException {
    if (report.digest() != plan.units.get(report.unit()).digest()) {
      throw new BadInputException(
          "The input changed while it was being read. Add --update to go on with it as it now is.");
    }
    UnitReport numbered = report.numbered(firstNumber + report.unit());
    folder.commit(numbered);
    return numbered;
  }

  private void throwIfAJobFailed() throws ExecutionException {
    for (SimpleFutureAction<?> job : jobs) {
      if (job.isCompleted() && job.value().get().isFailure()) {
        throw new ExecutionException(job.value().get().failed().get());
      }
    }
  }

  private static final class OnlyElement extends AbstractFunction1<Iterator<String>, String>
      implements Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public String apply(Iterator<String> partition) {
      return partition.next();
    }
  }
}
