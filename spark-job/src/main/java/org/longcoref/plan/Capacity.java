package org.longcoref.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.folder.Encoders;

/**
 * What a run has to work with.
 *
 * @param cores of all executors together
 */
public record Capacity(int cores, int taskCores, boolean embedded, boolean gpu) {
  /** {@code here} is the hardware that an embedded run has chosen; null on a cluster. */
  public static Capacity of(SparkContext spark, Device asked, @Nullable Hardware here) {
    return here == null
        ? ofCluster(spark.getConf(), spark.defaultParallelism(), asked)
        : new Capacity(
            spark.defaultParallelism(),
            taskCoresIn(spark.getConf()),
            true,
            here.device() == Device.GPU);
  }

  static Capacity ofCluster(SparkConf conf, int coresPresent, Device asked) {
    // Executors may still be arriving, so what was asked for counts as well as what is there.
    int executors =
        Math.max(
            conf.getInt("spark.executor.instances", 0),
            Math.max(
                conf.getInt("spark.dynamicAllocation.initialExecutors", 0),
                conf.getInt("spark.dynamicAllocation.minExecutors", 0)));
    long ordered =
        Math.max(
            conf.getInt("spark.cores.max", 0),
            (long) executors * conf.getInt("spark.executor.cores", 1));
    boolean gpu =
        asked == Device.GPU
            || (asked == Device.AUTO && conf.contains("spark.task.resource.gpu.amount"));
    int cores = Math.max(coresPresent, (int) Math.min(ordered, 10_000));
    return new Capacity(cores, taskCoresIn(conf), false, gpu);
  }

  private static int taskCoresIn(SparkConf conf) {
    return conf.getInt("spark.task.cpus", 1);
  }

  public int slots() {
    return Math.max(1, cores / taskCores);
  }

  public long unitWords(long corpusWords, Path encoder) throws IOException {
    long bytes = 0;
    for (Path file : Encoders.filesOf(encoder)) {
      bytes += Files.size(file);
    }
    return gpu
        ? Plan.unitWordsOnGpu(corpusWords, slots())
        : Plan.unitWords(corpusWords, slots(), Plan.longestUnitOnCpu(bytes));
  }

  /** Null leaves it to Spark: every slot runs a unit, with the cores of one task. */
  public @Nullable CoreShare share(List<Plan.Unit> units) {
    if (!embedded || gpu || taskCores > 1) {
      return null;
    }
    CoreShare share = CoreShare.best(units, cores);
    return share.tasks() == cores ? null : share;
  }
}
