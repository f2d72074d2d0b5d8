package org.longcoref.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.longcoref.message.Secrets;

/**
 * Says what a job is waiting for, when it has work and the cluster runs none of it. Spark only logs
 * that.
 */
final class ResourceWait extends SparkListener implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final List<String> DEMANDS =
      List.of(
          "spark.executor.cores",
          "spark.executor.memory",
          "spark.executor.memoryOverhead",
          "spark.executor.resource.gpu.amount",
          "spark.task.cpus",
          "spark.task.resource.gpu.amount");

  private final String message;
  private final PrintWriter messages;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> checks;
  private final Set<Integer> stages = new HashSet<>();
  private final Set<Long> tasks = new HashSet<>();
  private int idleChecks;

  ResourceWait(SparkConf conf, PrintWriter messages, Duration patience) {
    List<String> asked =
        DEMANDS.stream()
            .filter(conf::contains)
            .map(setting -> setting + "=" + conf.get(setting))
            .toList();
    this.message =
        "Waiting for %s to give this job an executor%s. Check that workers are up, and have that much free."
            .formatted(
                Secrets.hide(conf.get("spark.master")),
                asked.isEmpty() ? "" : " with " + String.join(", ", asked));
    this.messages = messages;
    long period = patience.toMillis() / 2;
    checks = timer.scheduleWithFixedDelay(this::check, period, period, TimeUnit.MILLISECONDS);
  }

  @Override
  public synchronized void onStageSubmitted(SparkListenerStageSubmitted stage) {
    stages.add(stage.stageInfo().stageId());
  }

  @Override
  public synchronized void onStageCompleted(SparkListenerStageCompleted stage) {
    stages.remove(stage.stageInfo().stageId());
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart start) {
    tasks.add(start.taskInfo().taskId());
    idleChecks = 0;
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd end) {
    tasks.remove(end.taskInfo().taskId());
  }

  @Override
  public void close() {
    checks.cancel(false);
    timer.shutdown();
  }

  /** Speaks once in each wait. */
  private synchronized void check() {
    idleChecks = !stages.isEmpty() && tasks.isEmpty() ? idleChecks + 1 : 0;
    if (idleChecks == 3) {
      messages.println(message);
      messages.flush();
    }
  }
}
