package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Mention;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** A document's output as it grows. It outlives the entities, and refers to them by id. */
final class Clusters {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final int NONE = -1;

  private static final class Link {
    final int entity;
    final Span span;
    final Kind kind;
    final @Nullable String type;
    final float score;
    final Outcome outcome;
    final float linkScore;
    int missed = NONE;

    Link(int entity, Mention mention, Outcome outcome, float linkScore) {
      this.entity = entity;
      this.span = mention.span();
      this.kind =
          mention.form().isPronoun()
              ? Kind.PRONOUN
              : mention.name() != null ? Kind.NAME : Kind.NOMINAL;
      this.type = mention.candidate().type();
      this.score = mention.candidate().score();
      this.outcome = outcome;
      this.linkScore = linkScore;
    }
  }

  private record Eviction(int entity, int word) {}

  private final Document document;
  private final List<Link> links = new ArrayList<>();
  private final List<Eviction> evictions = new ArrayList<>();

  Clusters(Document document) {
    this.document = document;
  }

  void link(Entity entity, Mention mention, Outcome outcome, float linkScore) {
    links.add(new Link(entity.id(), mention, outcome, linkScore));
  }

  /** The latest mention opened an entity, although this evicted one scored higher. */
  void missed(Entity evicted) {
    links.get(links.size() - 1).missed = evicted.id();
  }

  void evicted(Entity entity, int word) {
    evictions.add(new Eviction(entity.id(), word));
  }

  /** Builds the result; {@code joined} gives, for each entity, one that stands for its cluster. */
  Resolution finish(int[] joined, int promotions) {
    Map<Integer, List<Link>> groups = new LinkedHashMap<>();
    links.forEach(
        link -> groups.computeIfAbsent(joined[link.entity], id -> new ArrayList<>()).add(link));
    int all = groups.size();
    groups.values().removeIf(group -> group.size() == 1 && group.get(0).score < 0);

    Map<Integer, Integer> ids = new LinkedHashMap<>();
    groups.keySet().forEach(entity -> ids.put(entity, ids.size()));
    Map<Integer, List<Integer>> evictedAt = new LinkedHashMap<>();
    evictions.forEach(
        e -> evictedAt.computeIfAbsent(joined[e.entity], id -> new ArrayList<>()).add(e.word));

    List<Cluster> clusters = new ArrayList<>();
    int misses = count(Outcome.RECALL);
    for (Map.Entry<Integer, List<Link>> group : groups.entrySet()) {
      List<Resolution.Mention> mentions = new ArrayList<>();
      for (Link link : group.getValue()) {
        Integer missed = link.missed == NONE ? null : ids.get(joined[link.missed]);
        misses += missed == null ? 0 : 1;
        mentions.add(
            new Resolution.Mention(
                link.span,
                link.kind,
                link.score,
                link.outcome == Outcome.NEW ? null : link.linkScore,
                link.outcome,
                missed));
      }
      clusters.add(
          new Cluster(
              clusters.size(),
              nameOf(group.getValue()),
              typeOf(group.getValue()),
              mentions,
              evictedAt.getOrDefault(group.getKey(), List.of())));
    }
    return new Resolution(
        clusters,
        new Resolution.Counts(
            count(Outcome.LOCAL),
            count(Outcome.GLOBAL),
            count(Outcome.RECALL),
            count(Outcome.NEW),
            all - groups.size(),
            evictions.size(),
            promotions,
            misses));
  }

  private int count(Outcome outcome) {
    return (int) links.stream().filter(link -> link.outcome == outcome).count();
  }

  /** Its most frequent name, or failing that its most frequent description. */
  private @Nullable String nameOf(List<Link> group) {
    for (Kind kind : List.of(Kind.NAME, Kind.NOMINAL)) {
      List<String> texts =
          group.stream()
              .filter(link -> link.kind == kind)
              .map(link -> SPACES.matcher(document.text(link.span)).replaceAll(" "))
              .toList();
      if (!texts.isEmpty()) {
        return commonest(texts);
      }
    }
    return null;
  }

  private static @Nullable String typeOf(List<Link> group) {
    List<String> types = new ArrayList<>();
    for (Link link : group) {
      if (link.type != null) {
        types.add(link.type);
      }
    }
    return types.isEmpty() ? null : commonest(types);
  }

  /** Of equally frequent values, the first. */
  private static String commonest(List<String> values) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Comparator.comparing(Map.Entry::getValue))
        .orElseThrow()
        .getKey();
  }
}
