package org.longcoref.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** The order in which a document mentions its entities: all that a cache sees of it. */
public final class Trace {
  private record Visit(Span span, int entity) {}

  private final List<Visit> visits;
  private final int[] nextUses;
  private final int entityCount;

  private Trace(List<Visit> visits, int entityCount) {
    visits.sort(Comparator.comparing(Visit::span));
    this.visits = visits;
    this.entityCount = entityCount;
    this.nextUses = new int[visits.size()];
    int[] next = new int[entityCount];
    Arrays.fill(next, Integer.MAX_VALUE);
    for (int at = visits.size() - 1; at >= 0; at--) {
      nextUses[at] = next[entity(at)];
      next[entity(at)] = at;
    }
  }

  /** The mentions in order of (start, end). An entity's number is its place in the list. */
  public static Trace of(List<List<Span>> clusters) {
    return new Trace(visitsOf(clusters), clusters.size());
  }

  /**
   * The labelled mentions among one-off candidates, as a mention finder would give them that keeps
   * a fixed share of the spans.
   *
   * @param perWord candidates are added at random words until, with the mentions, there are this
   *     many for each word
   * @param seed with the document's id it fixes the words, so that other documents have no say
   */
  public static Trace padded(LabelledDocument labelled, double perWord, long seed) {
    List<Visit> visits = visitsOf(labelled.clusters());
    int words = labelled.document().wordCount();
    int entities = labelled.entities().size();
    Random random = new Random(31 * seed + labelled.document().id().hashCode());
    while (visits.size() < (int) (perWord * words)) {
      int word = random.nextInt(words);
      visits.add(new Visit(new Span(word, word), entities++));
    }
    return new Trace(visits, entities);
  }

  int length() {
    return visits.size();
  }

  int entityCount() {
    return entityCount;
  }

  int word(int at) {
    return visits.get(at).span().first();
  }

  int entity(int at) {
    return visits.get(at).entity();
  }

  /** Where this mention's entity comes next; {@code MAX_VALUE} if it does not. */
  int nextUse(int at) {
    return nextUses[at];
  }

  private static List<Visit> visitsOf(List<List<Span>> clusters) {
    List<Visit> visits = new ArrayList<>();
    for (int entity = 0; entity < clusters.size(); entity++) {
      for (Span span : clusters.get(entity)) {
        visits.add(new Visit(span, entity));
      }
    }
    return visits;
  }
}
