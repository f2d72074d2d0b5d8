package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.cast.Cast;
import org.longcoref.cast.Identity;
import org.longcoref.cast.Joiner;
import org.longcoref.mention.Links;
import org.longcoref.mention.Mention;
import org.longcoref.mention.Name;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;

/** A document's output as it grows. It outlives the entities, and refers to them by id. */
final class Clusters {

  private static final int NONE = -1;

  private static final class Link {
    final int entity;
    final Links.Item item;
    final float score;
    final Outcome outcome;
    final float linkScore;
    final float chance;
    int missed = NONE;
    float confidence;

    Kind kind() {
      return item.form().isPronoun()
          ? Kind.PRONOUN
          : item.name() != null ? Kind.NAME : Kind.NOMINAL;
    }

    Link(
        int entity,
        Mention mention,
        @Nullable Name name,
        Outcome outcome,
        float linkScore,
        float chance) {
      this.entity = entity;
      this.chance = chance;
      this.item = new Links.Item(mention.span(), mention.form(), name, mention.candidate().type());
      this.score = mention.candidate().score();
      this.outcome = outcome;
      this.linkScore = linkScore;
    }
  }

  private record Eviction(int entity, int word) {}

  private final Document document;
  private final List<Link> links = new ArrayList<>();
  private final List<Eviction> evictions = new ArrayList<>();

  /** One copy of each, since a book has thousands of mentions of a name. */
  private final Map<Name, Name> names = new HashMap<>();

  Clusters(Document document) {
    this.document = document;
  }

  void link(Entity entity, Mention mention, Outcome outcome, float linkScore, float chance) {
    Name name =
        mention.name() == null ? null : names.computeIfAbsent(mention.name(), first -> first);
    links.add(new Link(entity.id(), mention, name, outcome, linkScore, chance));
  }

  /** The latest mention opened an entity, although this evicted one scored higher. */
  void missed(Entity evicted) {
    links.get(links.size() - 1).missed = evicted.id();
  }

  void evicted(Entity entity, int word) {
    evictions.add(new Eviction(entity.id(), word));
  }

  Links links() {
    return new Links(
        document,
        links.stream().map(link -> link.item).toList(),
        links.stream().mapToInt(link -> link.entity).toArray());
  }

  List<Evidence> evidence() {
    return links.stream().map(link -> new Evidence(link.score, link.chance, link.entity)).toList();
  }

  /** Builds the result, with each mention where the passes have left it. */
  Resolution finish(Linked.Settled passes, int promotions) {
    Links settled = passes.links();
    Joiner.Outcome cast = passes.cast();
    Map<Integer, List<Link>> groups = new LinkedHashMap<>();
    // What the cache did to an entity is told of the cluster that has its first mention.
    int[] joined = new int[settled.entityCount()];
    for (int mention = 0; mention < links.size(); mention++) {
      Link link = links.get(mention);
      link.confidence = passes.confidence().of(mention);
      groups.computeIfAbsent(settled.entityOf(mention), id -> new ArrayList<>()).add(link);
      joined[link.entity] =
          link.outcome == Outcome.NEW ? settled.entityOf(mention) : joined[link.entity];
    }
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
                link.item.span(),
                link.kind(),
                link.score,
                link.outcome == Outcome.NEW ? null : link.linkScore,
                link.outcome,
                missed,
                link.confidence));
      }
      clusters.add(
          new Cluster(
              clusters.size(),
              Identity.of(
                  document,
                  group.getValue().stream().map(link -> link.item).toList(),
                  cast.members().get(group.getKey()),
                  cast.narrators().contains(group.getKey())),
              typeOf(group.getValue()),
              mentions,
              evictedAt.getOrDefault(group.getKey(), List.of())));
    }
    List<Quotation> spoken =
        passes.quotations().stream().map(one -> one.renumbered(ids::get)).toList();
    return new Resolution(
        clusters,
        spoken,
        passes.outline().sections(),
        cast.members().values().stream().map(Cast.Member::row).collect(Collectors.toSet()),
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

  private static @Nullable String typeOf(List<Link> group) {
    List<String> types =
        group.stream().map(link -> link.item.type()).filter(Objects::nonNull).toList();
    return types.isEmpty() ? null : Identity.commonest(types);
  }
}
