package org.longcoref.annotate;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.util.LongAccumulator;
import org.longcoref.udf.ScalaSeqs;
import scala.Tuple4;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/**
 * The words done by tasks that are still running, which executors' heartbeats carry. The
 * accumulator's own value would move only when a task ends, and may count a retried task twice.
 */
final class LiveWords extends SparkListener {
  private final Map<Long, Long> byTask = new ConcurrentHashMap<>();
  private final long accumulatorId;

  LiveWords(LongAccumulator accumulator) {
    accumulatorId = accumulator.id();
  }

  long words() {
    return byTask.values().stream().mapToLong(Long::longValue).sum();
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart start) {
    byTask.put(start.taskInfo().taskId(), 0L);
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate heartbeat) {
    for (var task :
        ScalaSeqs.<Tuple4<?, ?, ?, Seq<AccumulableInfo>>>from(heartbeat, "accumUpdates")) {
      for (AccumulableInfo value : JavaConverters.seqAsJavaList(task._4())) {
        if (value.id() == accumulatorId && value.update().isDefined()) {
          byTask.replace((Long) task._1(), (Long) value.update().get());
        }
      }
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    byTask.remove(end.taskInfo().taskId());
  }
}
