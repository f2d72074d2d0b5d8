package org.longcoref.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.longcoref.mention.Marked;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Counts;
import org.longcoref.resolve.Resolution.Outcome;

class ResolverTest {
  private static final Marked RETURN =
      Marked.of("{1 Ann} came. {2 Tom} came. {3 Ned} said {3 he} saw {1 Ann}.");
  private static final List<String> CACHES =
      List.of(
          "dual:2+2", "dual-lfirst:2+2", "dual:0+2", "lru:1", "lfu:3", "distance:6", "unbounded");
  private static final List<String> PHRASES =
      List.of(
          "Ann",
          "Mr. Hale",
          "Mrs. Hale",
          "Ann Hale",
          "Hale",
          "Tom",
          "the Captain",
          "Captain Wu",
          "he",
          "she",
          "I",
          "you",
          "they",
          "the boy");

  @Test
  void anEvictedEntityThatWouldHaveWonIsCountedAsAMissAndStaysSplit() {
    Resolution resolution = ScriptedScorer.right(RETURN).asInThePaper("lru:2");
    assertThat(resolution.clusters())
        .extracting(Cluster::name)
        .containsExactly("Ann", "Tom", "Ned", "Ann");
    assertThat(resolution.clusters().get(0).evictedAt()).containsExactly(6);
    assertThat(resolution.clusters().get(3).mentions().get(0).missedClusterId()).isZero();
    assertThat(resolution.counts()).isEqualTo(new Counts(1, 0, 0, 4, 0, 2, 0, 1));
  }

  @Test
  void aNameRecallsItsEntity() {
    Resolution resolution = ScriptedScorer.right(RETURN).withRules("lru:2");
    assertThat(resolution.clusters().get(0).mentions())
        .extracting(Resolution.Mention::outcome)
        .containsExactly(Outcome.NEW, Outcome.RECALL);
    assertThat(resolution.counts()).isEqualTo(new Counts(1, 0, 1, 3, 0, 2, 0, 1));
  }

  @Test
  void aClusterIsNamedByItsCommonestNameAndNeverByAPronoun() {
    Marked text =
        Marked.of(
            "{1 A girl} came. {1 Miss\nHale} sat, and {1 Ann} ate, and {1 Miss Hale} left. {2 He} knew {2 his} way. {3 The boy} ran.");
    assertThat(ScriptedScorer.right(text).asInThePaper("unbounded").clusters())
        .extracting(Cluster::name)
        .containsExactly("Miss Hale", null, "The boy");
  }

  @Test
  void theVectorsHeldAreBoundedHoweverManyNamesThereAre() {
    Marked text =
        Marked.of(
            IntStream.range(0, 4000)
                .mapToObj(n -> "We met {%d Name%d}.".formatted(n, n))
                .collect(Collectors.joining(" ")));
    ScriptedScorer scorer = ScriptedScorer.timid(text);
    assertThat(scorer.withRules("dual:5+5").clusters()).hasSize(4000);
    assertThat(scorer.mostHeld).isLessThan(NameIndex.CAPACITY + 100);
  }

  @Property(seed = "11", tries = 300)
  void whateverTheScoresEachMentionIsLinkedOnceTheCountersAddUpAndEveryVectorIsFreed(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 150) int length, @ForAll boolean recall) {
    Random random = new Random(seed);
    Marked text =
        Marked.of(
            IntStream.range(0, length)
                .mapToObj(
                    n ->
                        List.of("So {1 %s} came.", "“See {1 %s},”", "said {1 %s}.")
                            .get(random.nextInt(3))
                            .formatted(PHRASES.get(random.nextInt(PHRASES.size()))))
                .collect(Collectors.joining(" ")));
    ScriptedScorer scorer =
        new ScriptedScorer(text, (mention, entity) -> 3 * random.nextGaussian() - 3);
    String cache = CACHES.get(random.nextInt(CACHES.size()));
    Resolution resolution = recall ? scorer.withRules(cache) : scorer.asInThePaper(cache);

    Counts counts = resolution.counts();
    assertThat(resolution.spans().stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(text.labels().keySet());
    assertThat(counts.localHits() + counts.globalHits() + counts.recalls() + counts.newEntities())
        .isEqualTo(length);
    assertThat(
            resolution.clusters().stream()
                .map(cluster -> cluster.mentions().get(0).span())
                .toList())
        .isSorted();
    assertThat(resolution.clusters().stream().mapToInt(cluster -> cluster.evictedAt().size()).sum())
        .isEqualTo(counts.evictions());
    assertThat(scorer.held).isEmpty();
  }
}
