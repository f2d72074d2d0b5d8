package org.longcoref.model.train;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.model.Network;
import org.longcoref.model.bilinear.BilinearShape;
import org.longcoref.model.bilinear.SpanLayout;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.resolve.Rehearsal;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** Turns a passage into the arrays from which training.torchscript computes its loss. */
final class Lessons {
  record Lesson(Batch batch, Map<String, Object> arrays) {}

  private final Network network;
  private final BilinearShape shape;
  private final Recipe recipe;
  private final CacheSpec cache;

  Lessons(Network network, BilinearShape shape, Recipe recipe) {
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
    List<Mention> mentions =
        new MentionReader(wording)
            .read(spans.stream().map(span -> new Candidate(span, 0, 0, null)).toList());
    Rehearsal rehearsal =
        new Rehearsal(mentions, labels, cache, shape.features(), recipe.noise(), random);

    Map<String, Object> arrays = new HashMap<>();
    arrays.put("pieces", masked(batch.pieces(), random));
    arrays.put("positions", network.encoder().positions(batch));
    arrays.put("word_pieces", batch.wordPieces());
    arrays.put("layout", SpanLayout.words(batch));
    arrays.put("cells", cells(spans, passage.document()));
    arrays.put("spans", SpanLayout.ends(spans));
    arrays.put("members", SpanLayout.members(spans));
    arrays.put("labels", labels.stream().mapToInt(label -> label).toArray());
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

  /** The cells of the span scores that are mentions. One that the finder cannot offer has none. */
  private int[] cells(List<Span> spans, Document document) {
    return spans.stream()
        .filter(span -> span.length() <= shape.maxWords())
        .filter(span -> document.sentenceOf(span.first()) == document.sentenceOf(span.last()))
        .mapToInt(span -> span.first() * shape.maxWords() + span.length() - 1)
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
