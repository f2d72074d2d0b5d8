package org.longcoref.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.cache.NaiveCache.Entity;

class EntityCacheTest {
  private static final int ENTITIES = 12;

  record Step(int entity, int wordsOn) {}

  @Property(seed = "1", tries = 600)
  void everyCacheDoesAsItsRuleSaysAtEveryStep(
      @ForAll("specs") String spelling, @ForAll("steps") List<Step> steps) {
    List<Entity> entities = IntStream.range(0, ENTITIES).mapToObj(Entity::new).toList();
    List<Entity> evicted = new ArrayList<>();
    EntityCache<Entity> cache = CacheSpec.parse(spelling).create(evicted::add);
    NaiveCache naive = new NaiveCache(CacheSpec.parse(spelling));
    int word = 0;
    int turn = 0;
    for (Step step : steps) {
      Entity entity = entities.get(step.entity());
      word += step.wordsOn();
      cache.advanceTo(word);
      naive.advanceTo(word);
      assertThat(cache.tierOf(entity)).isEqualTo(naive.tierOf(entity));

      entity.mentionCount++;
      entity.lastWord = word;
      entity.lastUse = turn++;
      cache.touch(entity);
      naive.touch(entity);

      assertThat(entities.stream().map(cache::tierOf).toList())
          .isEqualTo(entities.stream().map(naive::tierOf).toList());
      assertThat(numbers(cache.entities().stream()))
          .isEqualTo(numbers(Stream.concat(naive.local.stream(), naive.global.stream())));
      assertThat(numbers(evicted.stream())).isEqualTo(numbers(naive.evicted.stream()));
      assertThat(cache.promotions()).isEqualTo(naive.promotions);
      evicted.clear();
      naive.evicted.clear();
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "G fills first,                                 dual:2+2,        abc,    ab, c,  ''",
    "an equal count does not win a place in G,      dual:1+1,        aabb,   a,  b,  ''",
    "a higher count does and the loser goes to L,   dual:2+1,        abcb,   b,  ac, ''",
    "the loser is L's most recent entry,            dual:2+1,        abcbd,  b,  ad, c",
    "ties in G go against the least recently used,  dual:1+2,        abbaccc, ac, b,  ''",
    "an evicted entity keeps its count,             dual:1+1,        abcb,   b,  a,  bc",
    "without L a newcomer is declined,              dual:0+1,        ab,     a,  '', b",
    "L fills first in dual-lfirst,                  dual-lfirst:2+2, abc,    a,  bc, ''",
    "lfu always admits,                             lfu:2,           aabbc,  bc, '', a",
    "lru forgets the most frequent,                 lru:2,           aaabc,  '', bc, a",
    "a singleton leaves after the distance,         distance:2,      aabccc, '', c,  ba",
  })
  void theRulesHoldInWorkedCases(
      String rule, String spelling, String mentions, String global, String local, String evicted) {
    List<Entity> entities = IntStream.range(0, ENTITIES).mapToObj(Entity::new).toList();
    List<Entity> left = new ArrayList<>();
    EntityCache<Entity> cache = CacheSpec.parse(spelling).create(left::add);
    for (int word = 0; word < mentions.length(); word++) {
      Entity entity = entities.get(mentions.charAt(word) - 'a');
      cache.advanceTo(word);
      entity.mentionCount++;
      entity.lastWord = word;
      cache.touch(entity);
    }
    cache.advanceTo(mentions.length());

    assertThat(letters(entities.stream().filter(e -> cache.tierOf(e) == EntityCache.Tier.GLOBAL)))
        .as(rule)
        .isEqualTo(global);
    assertThat(letters(entities.stream().filter(e -> cache.tierOf(e) == EntityCache.Tier.LOCAL)))
        .isEqualTo(local);
    assertThat(letters(left.stream())).isEqualTo(evicted);
  }

  @Provide
  Arbitrary<String> specs() {
    return Combinators.combine(
            Arbitraries.of(
                "dual:%1$d+%2$d",
                "dual:%2$d+%1$d",
                "dual-lfirst:%1$d+%2$d",
                "dual-lfirst:%2$d+%1$d",
                "lru:%1$d",
                "lfu:%1$d",
                "distance:%1$d",
                "unbounded"),
            Arbitraries.integers().between(1, 5),
            Arbitraries.integers().between(0, 4))
        .as((form, one, other) -> form.formatted(one, other));
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    return Combinators.combine(
            Arbitraries.integers().between(0, ENTITIES - 1), Arbitraries.integers().between(0, 3))
        .as(Step::new)
        .list()
        .ofMinSize(20)
        .ofMaxSize(120);
  }

  private static List<Integer> numbers(Stream<Entity> entities) {
    return entities.map(entity -> entity.number).sorted().toList();
  }

  private static String letters(Stream<Entity> entities) {
    return entities
        .map(entity -> Character.toString('a' + entity.number))
        .reduce("", String::concat);
  }
}
