package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.longcoref.cache.EntityCache;
import org.longcoref.cache.EntityCache.Tier;
import org.longcoref.mention.Mention;
import org.longcoref.resolve.LinkScorer.Question;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.text.Document;

/** Links one document's mentions in order, as in section 3.2 of Guo et al. (2023). */
public final class Resolver {
  /** How many evicted entities are kept, only to estimate misses. */
  private static final int EVICTED_KEPT = 64;

  private final ResolveOptions options;
  private final LinkScorer scorer;
  private final EntityCache<Entity> cache;
  private final Rules rules;
  private final Clusters clusters;
  private final Set<Entity> evicted = new LinkedHashSet<>();
  private final Set<Entity> withVectors = new LinkedHashSet<>();
  private final List<Entity> leaving = new ArrayList<>();
  private int entityCount;
  private int word;

  public Resolver(Document document, ResolveOptions options, LinkScorer scorer) {
    this.options = options;
    this.scorer = scorer;
    this.rules = options.recall() ? new NameRules() : Rules.NONE;
    this.clusters = new Clusters(document);
    this.cache = options.cache().create(leaving::add);
  }

  /** Takes the document's next mentions. */
  public void link(List<Mention> mentions) {
    mentions.forEach(this::link);
  }

  private void link(Mention mention) {
    word = mention.span().first();
    cache.advanceTo(word);
    noteEvictions();
    Question question =
        new Question(mention, rules.contenders(mention, List.copyOf(cache.entities())));
    float[] scores = scorer.score(question);
    Entity entity = rules.choose(mention, question.entities(), scores);
    boolean isNew = entity == null;
    float chance = rules.chanceOf(entity, question, scores);
    if (entity == null) {
      entity = new Entity(entityCount++, mention);
      clusters.link(entity, mention, Outcome.NEW, 0, chance);
    } else {
      clusters.link(
          entity, mention, outcomeOf(entity), scores[question.entities().indexOf(entity)], chance);
    }
    entity.add(mention);
    scorer.update(entity, mention);
    withVectors.add(entity);
    evicted.remove(entity);
    cache.touch(entity);
    rules.linked(question, scores, entity).forEach(this::releaseIfForgotten);
    if (isNew) {
      countMiss(mention);
    }
    noteEvictions();
  }

  /** Asks whether an evicted entity would have been chosen. It never changes a link. */
  private void countMiss(Mention mention) {
    List<Entity> allowed = evicted.stream().filter(gone -> rules.allows(mention, gone)).toList();
    Entity missed =
        rules.bestAllowed(mention, allowed, scorer.score(new Question(mention, allowed)));
    if (missed != null) {
      clusters.missed(missed);
    }
  }

  /** The mentions so far, before any is moved. */
  public Linked linked() {
    return new Linked(clusters.links(), rules.votes(), clusters.evidence());
  }

  /** Ends the document: frees its vectors, joins its names, and finds who speaks. */
  public Resolution finish() {
    withVectors.forEach(scorer::release);
    withVectors.clear();
    return clusters.finish(linked().settle(options), cache.promotions());
  }

  private Outcome outcomeOf(Entity entity) {
    return switch (cache.tierOf(entity)) {
      case LOCAL -> Outcome.LOCAL;
      case GLOBAL -> Outcome.GLOBAL;
      case ABSENT -> Outcome.RECALL;
    };
  }

  /** Runs between steps, since a question about misses may still need what is freed here. */
  private void noteEvictions() {
    for (Entity entity : leaving) {
      clusters.evicted(entity, word);
      evicted.add(entity);
    }
    leaving.clear();
    while (evicted.size() > EVICTED_KEPT) {
      Entity oldest = evicted.iterator().next();
      evicted.remove(oldest);
      releaseIfForgotten(oldest);
    }
  }

  private void releaseIfForgotten(Entity entity) {
    boolean kept =
        cache.tierOf(entity) != Tier.ABSENT
            || evicted.contains(entity)
            || leaving.contains(entity)
            || rules.holds(entity);
    if (!kept && withVectors.remove(entity)) {
      scorer.release(entity);
    }
  }
}
