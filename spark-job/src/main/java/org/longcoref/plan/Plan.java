package org.longcoref.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Buckets of documents, packed into units of about equal length and numbered longest first. It
 * depends on the survey and the unit length alone, so a resumed run finds the same units.
 */
public final class Plan {
  /** A few seconds of the default model; anything shorter is mostly overhead. */
  private static final long SHORTEST_UNIT = 1_000;

  /** A few batches; with fewer, the last one's empty room would be most of the work. */
  private static final long SHORTEST_UNIT_ON_GPU = 200_000;

  /** About five minutes for a base-size encoder on one core. */
  private static final long BASE_CPU_UNIT = 100_000;

  private static final long BASE_ENCODER_BYTES = 500_000_000;

  /** A minute or two for one of the tasks that share a GPU, and still little memory. */
  private static final long LONGEST_UNIT = 2_000_000;

  /** A unit's estimated words, and the digest that its documents must add up to. */
  public record Unit(int number, long words, long digest) {}

  public final long unitWords;
  public final List<Unit> units;
  final int[] unitOfBucket;

  private static final class Bin {
    final List<Integer> buckets = new ArrayList<>();
    final int created;
    long words;

    Bin(int created) {
      this.created = created;
    }
  }

  public Plan(long[] weights, long[] digests, long unitWords) {
    this.unitWords = unitWords;
    this.unitOfBucket = new int[weights.length];
    List<Unit> numbered = new ArrayList<>();
    for (Bin bin : pack(weights, unitWords)) {
      bin.buckets.forEach(bucket -> unitOfBucket[bucket] = numbered.size());
      long digest = bin.buckets.stream().mapToLong(bucket -> digests[bucket]).sum();
      numbered.add(new Unit(numbered.size(), bin.words, digest));
    }
    this.units = List.copyOf(numbered);
  }

  /** Ten units for each task slot, so that a crash loses about a tenth of the run at most. */
  static long unitWords(long corpusWords, int slots, long longest) {
    return Math.max(SHORTEST_UNIT, Math.min(longest, divideUp(corpusWords, 10L * slots)));
  }

  static long unitWordsOnGpu(long corpusWords, int slots) {
    return Math.max(SHORTEST_UNIT_ON_GPU, unitWords(corpusWords, slots, LONGEST_UNIT));
  }

  /** The size of an encoder's weights stands for its cost per word. */
  static long longestUnitOnCpu(long encoderBytes) {
    return Math.min(LONGEST_UNIT, BASE_CPU_UNIT * BASE_ENCODER_BYTES / Math.max(1, encoderBytes));
  }

  /** A bucket as long as a unit stands alone; each other goes, longest first, to the emptiest. */
  private static List<Bin> pack(long[] weights, long unitWords) {
    long shortWords = Arrays.stream(weights).filter(weight -> weight < unitWords).sum();
    long sharedBins = divideUp(shortWords, unitWords);
    Comparator<Bin> byAge = Comparator.comparingInt(bin -> bin.created);
    Comparator<Bin> byWords = Comparator.comparingLong(bin -> bin.words);
    PriorityQueue<Bin> shared = new PriorityQueue<>(byWords.thenComparing(byAge));
    List<Bin> bins = new ArrayList<>();
    List<Integer> longestFirst =
        IntStream.range(0, weights.length)
            .filter(bucket -> weights[bucket] > 0)
            .boxed()
            .sorted(Comparator.comparingLong(bucket -> -weights[bucket]))
            .toList();
    for (int bucket : longestFirst) {
      boolean alone = weights[bucket] >= unitWords;
      Bin bin;
      if (alone || shared.size() < sharedBins) {
        bin = new Bin(bins.size());
        bins.add(bin);
      } else {
        bin = shared.remove();
      }
      bin.buckets.add(bucket);
      bin.words += weights[bucket];
      if (!alone) {
        shared.add(bin);
      }
    }
    bins.sort(byWords.reversed().thenComparing(byAge));
    return bins;
  }

  private static long divideUp(long amount, long parts) {
    return -Math.floorDiv(-amount, parts);
  }
}
