package org.longcoref.annotate;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.plan.Capacity;
import org.longcoref.plan.Records;
import org.longcoref.plan.Survey;
import org.longcoref.udf.Annotator;
import org.longcoref.udf.ShippedModel;

/** Spark with the model on it, ready for a run's work. */
final class Workbench {
  private final Request request;
  private final Stopwatch stopwatch;
  private final SparkSession spark;
  private final CompletableFuture<@Nullable Hardware> preload;
  private final Annotator annotator;

  /** An embedded run loads its model meanwhile, and goes on doing so during the survey. */
  Workbench(Request request, SparkSource source, Stopwatch stopwatch) throws IOException {
    this.request = request;
    this.stopwatch = stopwatch;
    this.preload =
        source.isEmbedded()
            ? CompletableFuture.supplyAsync(
                annotatorOf(request, ShippedModel.inPlace(request.model()))::preload)
            : CompletableFuture.completedFuture(null);
    this.spark = source.session();
    this.annotator = annotatorOf(request, ShippedModel.ship(spark.sparkContext(), request.model()));
    failAtOnceWithoutGpu(annotator);
    stopwatch.lap(Stopwatch.START_UP);
  }

  JavaRDD<InputRecord> records() {
    return Records.of(request.corpus(), request.limit(), spark);
  }

  Annotator annotator() {
    return annotator;
  }

  /** Null on a cluster. */
  @Nullable Hardware hardware() {
    stopwatch.lap(Stopwatch.SURVEY);
    Hardware here = preload.join();
    stopwatch.lap(Stopwatch.START_UP);
    return here;
  }

  Capacity capacity() {
    return Capacity.of(spark.sparkContext(), request.hardware().device(), hardware());
  }

  long unitWords(Survey survey) throws IOException {
    return request.unitWords() != null
        ? request.unitWords()
        : capacity().unitWords(survey.words(), request.model().encoder());
  }

  private static Annotator annotatorOf(Request request, ShippedModel shipped) {
    return new Annotator(
        shipped, request.options(), request.hardware().device(), request.hardware().precision(), 0);
  }

  /** The survey of a large corpus takes minutes, which a missing GPU should not wait for. */
  private void failAtOnceWithoutGpu(Annotator shipped) {
    if (request.hardware().device() != Device.GPU) {
      return;
    }
    preload.join();
    if (!spark.sparkContext().isLocal()) {
      JavaSparkContext.fromSparkContext(spark.sparkContext())
          .parallelize(List.of(0), 1)
          .foreach(probe -> shipped.placement());
    }
  }
}
