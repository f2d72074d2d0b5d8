package org.longcoref.model.train;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.heads.SpanLayout;
import org.longcoref.model.vectors.VectorShape;
import org.longcoref.resolve.Rehearsal;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** Turns a passage into the arrays from which training.torchscript computes its loss. */
final class Lessons {
  record Lesson(Batch batch, Map<String, Object> arrays) {}

  /** Now and then only these are linked, as they will be under a name that marks no others. */
  private static final Set<String> PEOPLE_AND_PLACES =
      Set.of("person", "place", "organization", "vehicle");

  private static final double SHARE_OF_PEOPLE_AND_PLACES = 0.35;

  private final Network network;
  private final VectorShape shape;
  private final Recipe recipe;
  private final CacheSpec cache;

  Lessons(Network network, VectorShape shape, Recipe recipe) {
    this.network = network;
    this.shape = shape;
    this.recipe = recipe;
    this.cache = CacheSpec.parse(recipe.cache());
  }

  Lesson of(LabelledDocument passage, RandomGenerator random) {
    Wording wording = network.heads().wording(passage.document());
    Segment segment = network.heads().segments(wording).next();
    Batch batch = new Batch(List.of(segment));
    Map<Span, Integer> labelOf = new TreeMap<>(Span.OUTER_FIRST);
    for (int label = 0; label < passage.entities().size(); label++) {
      for (Span span : passage.entities().get(label).mentions()) {
        if (segment.words().contains(span)) {
          labelOf.putIfAbsent(span, label);
        }
      }
    }
    List<Span> spans = List.copyOf(labelOf.keySet());
    List<Integer> labels = List.copyOf(labelOf.values());
    int[] linked = linked(labels.stream().map(passage.entities()::get).toList(), random);
    List<Integer> linkedLabels = IntStream.of(linked).mapToObj(labels::get).toList();
    List<Mention> mentions =
        new MentionReader(wording)
            .read(
                IntStream.of(linked)
                    .mapToObj(at -> new Candidate(spans.get(at), 0, at, null))
                    .toList());
    int[] offered =
        IntStream.range(0, spans.size())
            .filter(at -> canBeFound(spans.get(at), passage.document()))
            .toArray();
    Rehearsal rehearsal =
        new Rehearsal(mentions, linkedLabels, cache, shape.features(), recipe.noise(), random);

    Map<String, Object> arrays = new HashMap<>();
    arrays.put("pieces", masked(batch.pieces(), random));
    arrays.put("positions", network.encoder().positions(batch));
    arrays.put("word_pieces", batch.wordPieces());
    arrays.put("layout", SpanLayout.words(batch));
    arrays.put("offered", offered);
    arrays.put(
        "cells",
        IntStream.of(offered)
            .map(at -> spans.get(at).first() * shape.maxWords() + spans.get(at).length() - 1)
            .toArray());
    arrays.put("ends", SpanLayout.ends(spans));
    arrays.put("linked", linked);
    arrays.put("labels", linkedLabels.stream().mapToInt(label -> label).toArray());
    arrays.put(
        "types",
        labels.stream().mapToInt(label -> typeOf(passage.entities().get(label))).toArray());
    arrays.put("pairs", rehearsal.pairs());
    arrays.put("features", rehearsal.features());
    arrays.put("recent", recent(rehearsal.previous()));
    schedule(rehearsal.previous(), arrays);
    return new Lesson(batch, arrays);
  }

  private int typeOf(LabelledDocument.Entity entity) {
    return entity.type() == null ? -1 : shape.types().indexOf(entity.type());
  }

  private int[] masked(int[] pieces, RandomGenerator random) {
    network
        .vocabulary()
        .special("<mask>")
        .ifPresent(
            mask -> {
              for (int at = 1; at < pieces.length - 1; at++) {
                pieces[at] = random.nextDouble() < recipe.masking() ? mask : pieces[at];
              }
            });
    return pieces;
  }

  private boolean canBeFound(Span span, Document document) {
    return span.length() <= shape.maxWords()
        && document.sentenceOf(span.first()) == document.sentenceOf(span.last());
  }

  /** Which mentions are linked, given the entity of each. */
  private int[] linked(List<LabelledDocument.Entity> entities, RandomGenerator random) {
    boolean all =
        !shape.types().containsAll(PEOPLE_AND_PLACES)
            || random.nextDouble() >= SHARE_OF_PEOPLE_AND_PLACES;
    return IntStream.range(0, entities.size())
        .filter(
            at ->
                all
                    || entities.get(at).type() == null
                    || PEOPLE_AND_PLACES.contains(entities.get(at).type()))
        .toArray();
  }

  /** For each mention, itself and those before it in its entity, filled up with -1. */
  private int[] recent(int[] previous) {
    return IntStream.range(0, previous.length)
        .flatMap(
            mention ->
                IntStream.iterate(mention, at -> at < 0 ? at : previous[at])
                    .limit(shape.recentMentions()))
        .toArray();
  }

  /** Orders the mentions by their place in their entity, the largest entities first. */
  private static void schedule(int[] previous, Map<String, Object> arrays) {
    List<List<Integer>> chains = new ArrayList<>();
    int[] chainOf = new int[previous.length];
    for (int mention = 0; mention < previous.length; mention++) {
      chainOf[mention] = previous[mention] < 0 ? chains.size() : chainOf[previous[mention]];
      if (previous[mention] < 0) {
        chains.add(new ArrayList<>());
      }
      chains.get(chainOf[mention]).add(mention);
    }
    chains.sort(Comparator.comparingInt(chain -> -chain.size()));
    int[] steps = new int[chains.isEmpty() ? 0 : chains.get(0).size()];
    int[] order = new int[previous.length];
    for (int step = 0, at = 0; step < steps.length; step++) {
      while (steps[step] < chains.size() && chains.get(steps[step]).size() > step) {
        order[at++] = chains.get(steps[step]++).get(step);
      }
    }
    arrays.put("order", order);
    arrays.put("steps", steps);
  }
}
