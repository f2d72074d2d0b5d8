package org.longcoref.render;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.longcoref.mention.Form;
import org.longcoref.outline.Outline;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.speech.Quotation;

/** The people of a document's story, and how much they have to do with each other. */
final class Characters {
  /** Someone with no name is a character by speaking so often. */
  private static final int SPEECHES_OF_THE_NAMELESS = 5;

  /** Two characters' cluster ids, the lower first. */
  record Pair(int one, int other) {}

  /** Speeches of one to the other, and sentences that mention both. */
  static final class Tie {
    int speeches;
    int nearness;

    int weight() {
      return speeches + nearness;
    }
  }

  private final Annotated annotated;
  private final Map<Integer, Integer> speeches = new HashMap<>();
  private final List<Cluster> all;

  Characters(Annotated annotated, Outline outline) {
    this.annotated = annotated;
    eachSpeech().forEach(speech -> speeches.merge(speech.speaker(), 1, Integer::sum));
    all =
        ReaderPage.mostMentionedFirst(annotated.clusters()).stream()
            .filter(
                cluster ->
                    outline.isInBody(cluster.mentions().get(0).span().first()) && isOne(cluster))
            .toList();
  }

  /** The most mentioned first. */
  List<Cluster> all() {
    return all;
  }

  int speechesOf(Cluster cluster) {
    return speeches.getOrDefault(cluster.id(), 0);
  }

  Map<Pair, Tie> ties() {
    Map<Pair, Tie> ties =
        new TreeMap<>(Comparator.comparingInt(Pair::one).thenComparingInt(Pair::other));
    Map<Integer, SortedSet<Integer>> bySentence = new HashMap<>();
    for (Cluster cluster : all) {
      cluster
          .mentions()
          .forEach(
              mention ->
                  bySentence
                      .computeIfAbsent(
                          annotated.document().sentenceOf(mention.span().first()),
                          sentence -> new TreeSet<>())
                      .add(cluster.id()));
    }
    // A sentence with more is a list.
    bySentence.values().stream()
        .filter(ids -> ids.size() <= 12)
        .forEach(
            ids ->
                ids.forEach(
                    one ->
                        ids.tailSet(one + 1)
                            .forEach(
                                other ->
                                    ties.computeIfAbsent(new Pair(one, other), pair -> new Tie())
                                        .nearness++)));
    Set<Integer> ids = all.stream().map(Cluster::id).collect(Collectors.toSet());
    for (Quotation speech : eachSpeech()) {
      Integer speaker = speech.speaker();
      Integer addressee = speech.addressee();
      if (speaker != null
          && addressee != null
          && ids.contains(speaker)
          && ids.contains(addressee)) {
        ties.computeIfAbsent(
                new Pair(Math.min(speaker, addressee), Math.max(speaker, addressee)),
                pair -> new Tie())
            .speeches++;
      }
    }
    return ties;
  }

  private List<Quotation> eachSpeech() {
    Set<Integer> seen = new HashSet<>();
    return annotated.quotations().stream()
        .filter(quotation -> seen.add(quotation.speech()))
        .toList();
  }

  private boolean isOne(Cluster cluster) {
    boolean named =
        cluster.mentions().stream().anyMatch(mention -> mention.kind() == Resolution.Kind.NAME);
    Form gender = cluster.identity().gender();
    // The first release stored no gender.
    boolean gendered =
        gender == Form.HE
            || gender == Form.SHE
            || (gender == null
                && cluster.mentions().stream()
                    .anyMatch(
                        mention ->
                            annotated
                                .document()
                                .text(mention.span())
                                .matches("(?i)s?he|hi[ms]|her")));
    return cluster.identity().isNarrator()
        || (named && (gendered || speechesOf(cluster) > 0 || "person".equals(cluster.type())))
        || (cluster.name() != null && speechesOf(cluster) >= SPEECHES_OF_THE_NAMELESS);
  }
}
