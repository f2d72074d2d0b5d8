package org.longcoref.score;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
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
  /** The middle 95% of a score, over sets of documents drawn again with replacement. */
  public record Interval(double low, double high) {}

  private static final int DRAWS = 1000;

  private final ScoreOptions options;

  /** For each document: MUC, B³, CEAF-e and mentions. */
  private final List<List<Sums>> documents = new ArrayList<>();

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
    return scoresOf(documents);
  }

  /** Of the CoNLL F1. One document gives none. */
  public Optional<Interval> interval() {
    if (documents.size() < 2) {
      return Optional.empty();
    }
    Random random = new Random(0);
    double[] drawn =
        IntStream.range(0, DRAWS)
            .mapToDouble(
                draw ->
                    scoresOf(
                            random
                                .ints(documents.size(), 0, documents.size())
                                .mapToObj(documents::get)
                                .toList())
                        .conll())
            .sorted()
            .toArray();
    return Optional.of(new Interval(drawn[DRAWS / 40], drawn[DRAWS - 1 - DRAWS / 40]));
  }

  /** As {@code score --json} prints it. */
  public ObjectNode toJson() {
    ObjectNode json = scores().toJson();
    interval()
        .ifPresent(middle -> json.putArray("conll_interval").add(middle.low).add(middle.high));
    return json;
  }

  private static Scores scoresOf(List<List<Sums>> documents) {
    List<Scores.Metric> metrics =
        IntStream.range(0, 4)
            .mapToObj(
                metric ->
                    documents.stream()
                        .map(own -> own.get(metric))
                        .reduce(Sums.NONE, Sums::plus)
                        .metric())
            .toList();
    return new Scores(metrics.get(0), metrics.get(1), metrics.get(2), metrics.get(3));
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

    documents.add(
        List.of(
            new Sums(links, keyMentions - key.size(), links, responseMentions - response.size()),
            new Sums(b3Recalled, keyMentions, b3Correct, responseMentions),
            new Sums(similarity, key.size(), similarity, response.size()),
            new Sums(shared, keyMentions, shared, responseMentions)));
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

  private record Sums(double recalled, long inKey, double correct, long inResponse) {
    static final Sums NONE = new Sums(0, 0, 0, 0);

    Sums plus(Sums more) {
      return new Sums(
          recalled + more.recalled,
          inKey + more.inKey,
          correct + more.correct,
          inResponse + more.inResponse);
    }

    Scores.Metric metric() {
      return new Scores.Metric(
          inKey == 0 ? 0 : 100 * recalled / inKey,
          inResponse == 0 ? 0 : 100 * correct / inResponse);
    }
  }
}
