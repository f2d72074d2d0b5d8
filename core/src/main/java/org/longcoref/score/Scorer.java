package org.longcoref.score;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.matching.MaximumWeightBipartiteMatching;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;
import org.longcoref.score.ScoreOptions.Mentions;
import org.longcoref.score.ScoreOptions.Singletons;
import org.longcoref.text.Span;

/**
 * MUC, B³, CEAF-e and mention F1 as Pradhan et al. (2014) define them for predicted mentions.
 * Numerators and denominators are summed over the documents added. Not thread-safe.
 */
public final class Scorer {
  private final ScoreOptions options;
  private final Sums muc = new Sums();
  private final Sums b3 = new Sums();
  private final Sums ceafe = new Sums();
  private final Sums mentions = new Sums();

  public Scorer(ScoreOptions options) {
    this.options = options;
  }

  /** Adds a document. A span that a side gives twice counts for the first entity that has it. */
  public Scorer add(List<List<Span>> key, List<List<Span>> response) {
    Set<Span> keySpans = new HashSet<>();
    key.forEach(keySpans::addAll);
    Predicate<Span> counted =
        options.mentions() == Mentions.ALL ? span -> true : keySpans::contains;
    addPartitions(partition(key, span -> true), partition(response, counted));
    return this;
  }

  public Scores scores() {
    return new Scores(muc.metric(), b3.metric(), ceafe.metric(), mentions.metric());
  }

  private List<List<Span>> partition(List<List<Span>> entities, Predicate<Span> counted) {
    int smallest = options.singletons() == Singletons.KEEP ? 1 : 2;
    Set<Span> seen = new HashSet<>();
    List<List<Span>> partition = new ArrayList<>();
    for (List<Span> entity : entities) {
      List<Span> own = entity.stream().filter(counted).filter(seen::add).toList();
      if (own.size() >= smallest) {
        partition.add(own);
      }
    }
    return partition;
  }

  private void addPartitions(List<List<Span>> key, List<List<Span>> response) {
    List<Overlap> overlaps = Overlap.between(key, response);
    int keyMentions = key.stream().mapToInt(List::size).sum();
    int responseMentions = response.stream().mapToInt(List::size).sum();
    int shared = 0;
    double b3Recalled = 0;
    double b3Correct = 0;
    for (Overlap overlap : overlaps) {
      shared += overlap.shared();
      double pairs = (double) overlap.shared() * overlap.shared();
      b3Recalled += pairs / overlap.keySize();
      b3Correct += pairs / overlap.responseSize();
    }
    // n mentions that both sides put together are n - 1 links that both sides have.
    int links = shared - overlaps.size();
    double similarity = bestAlignment(overlaps);

    muc.add(links, keyMentions - key.size(), links, responseMentions - response.size());
    b3.add(b3Recalled, keyMentions, b3Correct, responseMentions);
    ceafe.add(similarity, key.size(), similarity, response.size());
    mentions.add(shared, keyMentions, shared, responseMentions);
  }

  /** The greatest total similarity of a one-to-one pairing of key and response entities. */
  private static double bestAlignment(List<Overlap> overlaps) {
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    Set<Integer> keys = new HashSet<>();
    Set<Integer> responses = new HashSet<>();
    for (Overlap overlap : overlaps) {
      int response = -1 - overlap.response();
      keys.add(overlap.key());
      responses.add(response);
      Graphs.addEdgeWithVertices(graph, overlap.key(), response, overlap.similarity());
    }
    return new MaximumWeightBipartiteMatching<>(graph, keys, responses).getMatching().getWeight();
  }

  private static final class Sums {
    private double recalled;
    private long inKey;
    private double correct;
    private long inResponse;

    void add(double recalled, int inKey, double correct, int inResponse) {
      this.recalled += recalled;
      this.inKey += inKey;
      this.correct += correct;
      this.inResponse += inResponse;
    }

    Scores.Metric metric() {
      return new Scores.Metric(
          inKey == 0 ? 0 : 100 * recalled / inKey,
          inResponse == 0 ? 0 : 100 * correct / inResponse);
    }
  }
}
