package org.longcoref.resolve;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.cast.Identity;
import org.longcoref.outline.Section;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Span;

/**
 * A document's entities, in order of first mention, its speech and sections, and what the cache did
 * on the way.
 *
 * @param castRows the rows of the user's cast that were found in it
 */
public record Resolution(
    List<Cluster> clusters,
    List<Quotation> quotations,
    List<Section> sections,
    Set<Integer> castRows,
    Counts counts) {
  /**
   * An entity and its mentions, in the order in which they were linked.
   *
   * @param id its place in {@link Resolution#clusters}
   * @param type null if the model has no types
   * @param evictedAt the words at which it left the cache
   */
  public record Cluster(
      int id,
      Identity identity,
      @Nullable String type,
      List<Mention> mentions,
      List<Integer> evictedAt) {
    /** Null if it has only pronouns. */
    public @Nullable String name() {
      return identity.name();
    }

    /** Words from the start of the first mention to the start of the last. */
    public int spread() {
      return mentions.get(mentions.size() - 1).span().first() - mentions.get(0).span().first();
    }
  }

  /**
   * A mention and how it was linked.
   *
   * @param score as a mention; the model takes what is above 0 for one
   * @param linkScore of the entity that it joined, against 0 for a new one; null if it opened one
   * @param missedClusterId an evicted entity that scored higher than the new one that it opened
   * @param confidence the chance that its link is right; null in a run of the first release
   */
  public record Mention(
      Span span,
      Kind kind,
      float score,
      @Nullable Float linkScore,
      Outcome outcome,
      @Nullable Integer missedClusterId,
      @Nullable Float confidence) {}

  /** The form of a mention. */
  public enum Kind {
    NAME,
    NOMINAL,
    PRONOUN
  }

  /** Where a mention's entity was found. */
  public enum Outcome {
    LOCAL,
    GLOBAL,
    RECALL,
    NEW
  }

  /** The four outcomes add up to the mentions in the clusters plus those dropped. */
  public record Counts(
      int localHits,
      int globalHits,
      int recalls,
      int newEntities,
      int dropped,
      int evictions,
      int promotions,
      int estimatedMisses) {}

  public int mentionCount() {
    return clusters.stream().mapToInt(cluster -> cluster.mentions().size()).sum();
  }

  /** The clusters as the scorer takes them. */
  public List<List<Span>> spans() {
    return clusters.stream()
        .map(cluster -> cluster.mentions().stream().map(Mention::span).toList())
        .toList();
  }
}
