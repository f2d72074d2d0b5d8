package org.longcoref.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.gold.GoldFiles;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

class ReplayTest {
  private static final int[] SIZES = {10, 30, 50, 70, 100};
  private static List<LabelledDocument> litbank;

  @Test
  void aMissIsAnEntityThatWasSeenAndIsNoLongerCached() {

    Replay replay = Replay.of(trace(List.of(0, 1, 1, 2, 0, 2, 1)), CacheSpec.parse("lru:2"));

    assertThat(replay).isEqualTo(new Replay(7, 2, 0, 2));
  }

  @Property(seed = "2", tries = 300)
  void optimalMissesAsSeldomAsTheBestOfAllPossibleChoices(
      @ForAll @Size(min = 4, max = 11) List<@IntRange(max = 4) Integer> entities,
      @ForAll @IntRange(min = 1, max = 3) int size) {
    assertThat(Replay.of(trace(entities), CacheSpec.parseForReplay("optimal:" + size)).misses())
        .isEqualTo(fewestMisses(entities, 0, 0, size));
  }

  @Test
  void paddingFillsUpToTheRateAndDependsOnlyOnTheSeed() {
    List<Span> mentions = IntStream.range(0, 100).mapToObj(n -> new Span(10 * n, 10 * n)).toList();
    LabelledDocument gold =
        new LabelledDocument(
            Document.ofSentences("d", List.of(Collections.nCopies(1000, "w")), List.of()),
            List.of(new LabelledDocument.Entity(mentions, null)));
    CacheSpec cache = CacheSpec.parse("lru:3");

    Replay padded = Replay.of(Trace.padded(gold, 0.4, 1), cache);

    assertThat(padded.mentions()).isEqualTo(400);
    assertThat(Replay.of(Trace.padded(gold, 0.4, 1), cache)).isEqualTo(padded);
    assertThat(Replay.of(Trace.padded(gold, 0.4, 2), cache)).isNotEqualTo(padded);
    assertThat(Replay.of(Trace.padded(gold, 0.05, 1), cache)).isEqualTo(Replay.of(gold, cache));
  }

  /**
   * The unpadded rows are from an independent replay; the padded are the paper's Tables 4 and 5.
   */
  @ParameterizedTest
  @CsvSource({
    "lru,         0,   0.005, 5.24 1.07 0.32 0.09 0.02",
    "lfu,         0,   0.005, 4.97 0.70 0.24 0.08 0.02",
    "dual,        0,   0.005, 3.74 0.69 0.21 0.05 0.01",
    "lru,         0.4, 0.35,  7.2 3.1 1.9 1.4 0.98",
    "dual,        0.4, 0.35,  3.5 1.2 0.69 0.48 0.33",
    "dual-lfirst, 0.4, 0.35,  3.4 1.2 0.71 0.50 0.34",
  })
  void litbankMissesAsOftenAsOthersFound(String policy, double pad, double tolerance, String row) {
    List<Trace> traces = litbank().stream().map(gold -> Trace.padded(gold, pad, 0)).toList();
    String[] expected = row.split(" ", -1);
    for (int at = 0; at < SIZES.length; at++) {
      int half = SIZES[at] / 2;
      CacheSpec cache =
          CacheSpec.parse(
              policy + ":" + (policy.startsWith("dual") ? half + "+" + half : SIZES[at]));
      Replay total =
          traces.stream().map(trace -> Replay.of(trace, cache)).reduce(Replay.NONE, Replay::plus);
      assertThat(total.missPercent())
          .as(cache.toString())
          .isCloseTo(Double.parseDouble(expected[at]), within(tolerance));
    }
  }

  private static List<LabelledDocument> litbank() {
    if (litbank == null) {
      litbank = GoldFiles.read(List.of(Corpora.path("litbank/conll")));
    }
    return litbank;
  }

  private static Trace trace(List<Integer> entities) {
    return Trace.of(
        IntStream.rangeClosed(0, Collections.max(entities))
            .mapToObj(
                entity ->
                    IntStream.range(0, entities.size())
                        .filter(word -> entities.get(word) == entity)
                        .mapToObj(word -> new Span(word, word))
                        .toList())
            .toList());
  }

  /** Tries every eviction, the newcomer's too. Bit n of {@code held} is entity n. */
  private static long fewestMisses(List<Integer> entities, int at, int held, int size) {
    if (at == entities.size()) {
      return 0;
    }
    int bit = 1 << entities.get(at);
    int miss = (held & bit) == 0 && entities.indexOf(entities.get(at)) < at ? 1 : 0;
    int all = held | bit;
    if (Integer.bitCount(all) <= size) {
      return miss + fewestMisses(entities, at + 1, all, size);
    }
    return miss
        + IntStream.range(0, Integer.SIZE)
            .filter(victim -> (all & (1 << victim)) != 0)
            .mapToLong(victim -> fewestMisses(entities, at + 1, all & ~(1 << victim), size))
            .min()
            .orElseThrow();
  }
}
