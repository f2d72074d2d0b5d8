package org.longcoref.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.longcoref.score.Scores.Metric;
import org.longcoref.text.Span;

class ScorerTest {
  private static final Metric PERFECT = new Metric(100, 100);

  /** The worked example of Pradhan et al. (2014), section 4. */
  @Test
  void predictedMentionsAreScoredWithoutBeingAddedOrRemoved() {
    Scores scores = score(ScoreOptions.DEFAULT, entities("abc defg"), entities("ab cd fghi"));

    assertMetric(scores.muc(), 2.0 / 5, 2.0 / 5);
    assertMetric(scores.b3(), 35.0 / 12 / 7, 4.0 / 8);
    assertMetric(scores.ceafe(), 1.3 / 2, 1.3 / 3);
    assertMetric(scores.mentions(), 6.0 / 7, 6.0 / 8);
    assertThat(scores.conll()).isCloseTo((40 + 500.0 / 11 + 52) / 3, within(1e-9));
  }

  @Test
  void documentsAreSummedBeforeDividing() {
    Scorer scorer = new Scorer(ScoreOptions.DEFAULT);
    scorer.add(entities("abcd"), entities("abcd")).add(entities("ab"), List.of());

    assertMetric(scorer.scores().muc(), 3.0 / 4, 1);
  }

  @Test
  void singletonsCanBeLeftOutOfBothSides() {
    Scores scores =
        score(ScoreOptions.DEFAULT.withoutSingletons(), entities("ab c"), entities("ab d e"));

    assertThat(scores).isEqualTo(new Scores(PERFECT, PERFECT, PERFECT, PERFECT));
  }

  @Test
  void mentionsThatTheKeyLacksGoBeforeSingletonsAreCounted() {
    ScoreOptions options = ScoreOptions.DEFAULT.withKeyMentionsOnly();

    assertThat(score(options, entities("ab c"), entities("abx cy z")).conll()).isEqualTo(100);
    assertThat(score(options.withoutSingletons(), entities("ab c"), entities("abx cy")).conll())
        .isEqualTo(100);
  }

  @Test
  void aSpanGivenTwiceCountsOnceForItsFirstEntity() {
    assertThat(score(ScoreOptions.DEFAULT, entities("ab cd"), entities("abb bcd a")).conll())
        .isEqualTo(100);
  }

  @Test
  void nothingToScoreGivesZerosAndNotNaN() {
    assertThat(score(ScoreOptions.DEFAULT, List.of(), List.of()).toJson().toString())
        .startsWith("{\"conll\":0.0,\"muc\":{\"recall\":0.0,\"precision\":0.0,\"f1\":0.0}");
  }

  @Property(seed = "3", tries = 300)
  void ceafIsTheBestOfAllPairings(
      @ForAll @Size(14) List<@IntRange(max = 4) Integer> keyLabels,
      @ForAll @Size(min = 1, max = 16) List<@IntRange(max = 4) Integer> responseLabels) {
    List<List<Span>> key = labelled(keyLabels);
    List<List<Span>> response = labelled(responseLabels);
    double best = bestPairing(key, response);

    assertMetric(
        score(ScoreOptions.DEFAULT, key, response).ceafe(),
        best / key.size(),
        best / response.size());
  }

  /** A square table of these entities would have 400 million cells. */
  @Test
  void tensOfThousandsOfEntangledEntitiesScoreAlikeFromEitherSide() {
    Random random = new Random(4);
    List<List<Span>> one = labelled(random.ints(60_000, 0, 20_000).boxed().toList());
    List<List<Span>> other = labelled(random.ints(60_000, 0, 20_000).boxed().toList());

    Metric forth = score(ScoreOptions.DEFAULT, one, other).ceafe();
    Metric back = score(ScoreOptions.DEFAULT, other, one).ceafe();

    assertThat(forth.recall()).isBetween(20.0, 60.0).isCloseTo(back.precision(), within(1e-9));
  }

  private static double bestPairing(List<List<Span>> key, List<List<Span>> response) {
    if (key.isEmpty()) {
      return 0;
    }
    List<Span> first = key.get(0);
    List<List<Span>> rest = key.subList(1, key.size());
    double best = bestPairing(rest, response);
    for (List<Span> partner : response) {
      List<List<Span>> others = new ArrayList<>(response);
      others.remove(partner);
      long shared = first.stream().filter(partner::contains).count();
      best =
          Math.max(
              best, 2.0 * shared / (first.size() + partner.size()) + bestPairing(rest, others));
    }
    return best;
  }

  private static Scores score(
      ScoreOptions options, List<List<Span>> key, List<List<Span>> response) {
    return new Scorer(options).add(key, response).scores();
  }

  private static void assertMetric(Metric metric, double recall, double precision) {
    assertThat(metric.recall()).isCloseTo(100 * recall, within(1e-9));
    assertThat(metric.precision()).isCloseTo(100 * precision, within(1e-9));
  }

  /** A letter is a mention, and a space parts entities. */
  private static List<List<Span>> entities(String letters) {
    return Arrays.stream(letters.split(" "))
        .map(entity -> entity.chars().mapToObj(word -> new Span(word, word)).toList())
        .toList();
  }

  private static List<List<Span>> labelled(List<Integer> entityOfWord) {
    Map<Integer, List<Span>> entities = new HashMap<>();
    IntStream.range(0, entityOfWord.size())
        .forEach(
            word ->
                entities
                    .computeIfAbsent(entityOfWord.get(word), unseen -> new ArrayList<>())
                    .add(new Span(word, word)));
    return List.copyOf(entities.values());
  }

  @Test
  void theIntervalIsWideForFewDocumentsAndNarrowsWithMore() {
    List<List<Span>> key = List.of(List.of(new Span(0, 0), new Span(1, 1)));
    Scorer scorer = new Scorer(ScoreOptions.DEFAULT).add(key, key);
    assertThat(scorer.interval()).isEmpty();

    assertThat(scorer.add(key, List.of()).interval()).contains(new Scorer.Interval(0, 100));

    IntStream.range(0, 199).forEach(pair -> scorer.add(key, key).add(key, List.of()));
    // A recall of 50% in 400 has a deviation of 2.5, which is 2.2 in F1.
    assertThat(scorer.interval().orElseThrow().low()).isBetween(61.5, 63.0);
    assertThat(scorer.interval().orElseThrow().high()).isBetween(70.2, 71.7);
  }
}
