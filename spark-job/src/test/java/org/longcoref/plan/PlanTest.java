package org.longcoref.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.longcoref.model.Device;

class PlanTest {
  private static final long UNIT = 1_000;

  @Provide
  Arbitrary<long[]> buckets() {
    return Arbitraries.oneOf(
            Arbitraries.longs().between(0, 50), Arbitraries.longs().between(0, 5_000))
        .array(long[].class)
        .ofMaxSize(300);
  }

  @Property(seed = "21", tries = 300)
  void unitsHoldEveryBucketOnceAndComeLongestFirst(@ForAll("buckets") long[] weights) {
    Plan plan = new Plan(weights, weights, UNIT);
    long[] words = new long[plan.units.size()];
    IntStream.range(0, weights.length)
        .filter(bucket -> weights[bucket] > 0)
        .forEach(bucket -> words[plan.unitOfBucket[bucket]] += weights[bucket]);
    assertThat(plan.units.stream().mapToLong(Plan.Unit::words).toArray()).isEqualTo(words);
    assertThat(plan.units)
        .isSortedAccordingTo(Comparator.comparingLong(unit -> -unit.words()))
        .allMatch(unit -> unit.words() > 0 && unit.digest() == unit.words());
  }

  @Property(seed = "22", tries = 300)
  void onlyALoneBucketMakesAUnitOfTwiceTheLength(@ForAll("buckets") long[] weights) {
    assertThat(new Plan(weights, weights, UNIT).units)
        .allMatch(
            unit ->
                unit.words() < 2 * UNIT || Arrays.stream(weights).anyMatch(w -> w == unit.words()));
  }

  @Property(seed = "23", tries = 300)
  void threadsTimesTasksStayWithinTheCores(
      @ForAll("buckets") long[] weights, @ForAll @IntRange(min = 1, max = 64) int cores) {
    CoreShare share = CoreShare.best(new Plan(weights, weights, UNIT).units, cores);
    assertThat(share.tasks() * share.threads()).isBetween(cores / 2 + 1, cores);
  }

  @Test
  void aBookTakesEveryCoreAndManyStoriesOneEach() {
    assertThat(CoreShare.best(units(300_000), 8)).isEqualTo(new CoreShare(1, 8));
    assertThat(CoreShare.best(units(300_000, 900, 900), 8)).isEqualTo(new CoreShare(1, 8));
    assertThat(CoreShare.best(units(90_000, 80_000), 8)).isEqualTo(new CoreShare(2, 4));
    assertThat(CoreShare.best(units(LongStream.generate(() -> 5_000).limit(80).toArray()), 8))
        .isEqualTo(new CoreShare(8, 1));
  }

  @Test
  void aUnitIsATenthOfASlotsShareButNeverMoreThanMinutes() {
    long base = Plan.longestUnitOnCpu(500_000_000);
    assertThat(Plan.unitWords(400_000, 4, base)).isEqualTo(10_000);
    assertThat(Plan.unitWords(1_000_000_000, 4, base)).isEqualTo(100_000);
    assertThat(Plan.unitWordsOnGpu(1_000_000_000, 4)).isEqualTo(2_000_000);
    assertThat(Plan.unitWordsOnGpu(1_000_000, 400)).isEqualTo(200_000);
    assertThat(Plan.unitWords(30, 4, base)).isEqualTo(1_000);
  }

  @Test
  void anUpperBoundOnExecutorsIsNotCountedAsExecutors() {
    SparkConf conf =
        new SparkConf(false)
            .set("spark.executor.cores", "4")
            .set("spark.dynamicAllocation.maxExecutors", "10000");
    assertThat(Capacity.ofCluster(conf, 8, Device.CPU).cores()).isEqualTo(8);
    assertThat(
            Capacity.ofCluster(
                    conf.set("spark.dynamicAllocation.initialExecutors", "5"), 8, Device.CPU)
                .cores())
        .isEqualTo(20);
  }

  private static List<Plan.Unit> units(long... words) {
    return new Plan(words, words, 1).units;
  }
}
