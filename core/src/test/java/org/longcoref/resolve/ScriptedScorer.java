package org.longcoref.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.Links;
import org.longcoref.mention.Marked;
import org.longcoref.mention.Mention;
import org.longcoref.resolve.LinkScorer.Question;

/**
 * A scorer whose opinions a test gives. It checks that it is asked only about entities that it
 * holds.
 */
final class ScriptedScorer implements LinkScorer {
  final Set<Entity> held = new HashSet<>();
  int mostHeld;

  private final Marked text;
  private final ToDoubleBiFunction<Mention, Entity> opinion;

  ScriptedScorer(Marked text, ToDoubleBiFunction<Mention, Entity> opinion) {
    this.text = text;
    this.opinion = opinion;
  }

  /** Knows the marked clusters. */
  static ScriptedScorer right(Marked text) {
    return new ScriptedScorer(
        text,
        (mention, entity) ->
            text.labels().get(mention.span()).equals(text.labels().get(entity.last().span()))
                ? 5
                : -5);
  }

  /** Links everything to the latest entity that it may. */
  static ScriptedScorer greedy(Marked text) {
    return new ScriptedScorer(
        text, (mention, entity) -> 1.0 / (mention.number() - entity.last().number()));
  }

  /** Links nothing. */
  static ScriptedScorer timid(Marked text) {
    return new ScriptedScorer(text, (mention, entity) -> -5);
  }

  Resolution withRules(String cache) {
    return resolve(new ResolveOptions(CacheSpec.parse(cache), true, 0));
  }

  Resolution asInThePaper(String cache) {
    return resolve(new ResolveOptions(CacheSpec.parse(cache), false, 0));
  }

  Links linkedWithRules(String cache) {
    return link(new ResolveOptions(CacheSpec.parse(cache), true, 0)).linked().links();
  }

  private Resolution resolve(ResolveOptions options) {
    return link(options).finish();
  }

  private Resolver link(ResolveOptions options) {
    Resolver resolver = new Resolver(text.document(), options, this);
    resolver.link(text.mentions());
    return resolver;
  }

  @Override
  public float[] score(Question question) {
    float[] scores = new float[question.entities().size()];
    for (int at = 0; at < scores.length; at++) {
      assertThat(held.contains(question.entities().get(at))).isTrue();
      scores[at] = (float) opinion.applyAsDouble(question.mention(), question.entities().get(at));
    }
    return scores;
  }

  @Override
  public void update(Entity entity, Mention mention) {
    assertThat(held.add(entity)).isEqualTo(entity.mentionCount() == 1);
    mostHeld = Math.max(mostHeld, held.size());
  }

  @Override
  public void release(Entity entity) {
    assertThat(held.remove(entity)).isTrue();
  }
}
