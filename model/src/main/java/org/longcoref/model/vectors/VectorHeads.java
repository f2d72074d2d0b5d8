package org.longcoref.model.vectors;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.SpeakerLabels;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.heads.RunningText;
import org.longcoref.model.heads.Shortlist;
import org.longcoref.model.heads.SpanLayout;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Finds a batch's mentions, and all that linking needs of them, in one call to vectors.torchscript.
 */
final class VectorHeads implements Heads {
  record Read(List<List<Candidate>> candidates, MentionTable table) implements Found {}

  private final Script script;
  private final VectorShape shape;
  private final RunningText text;
  private VectorLinker.@Nullable Scorer scorer;

  VectorHeads(Script script, VectorShape shape, Vocabulary vocabulary, EncoderConfig encoder) {
    this.script = script;
    this.shape = shape;
    this.text = new RunningText(vocabulary, encoder, shape.segmentPieces(), shape.contextPieces());
  }

  @Override
  public Wording wording(Document document) {
    return new Wording(document, Wording.Style.PLAIN_PHRASES);
  }

  @Override
  public Iterator<Segment> segments(Wording wording) {
    return text.segments(wording);
  }

  @Override
  public Found find(Batch batch, Value states, Selection selection) {
    return selection instanceof Given given
        ? given(batch, states, given)
        : best(batch, states, (Best) selection);
  }

  /** The script has no weights yet when the heads are made, so the first linker fetches them. */
  @Override
  public synchronized Linker linker() {
    if (scorer == null) {
      scorer = VectorLinker.Scorer.in(script);
    }
    return new VectorLinker(shape, scorer);
  }

  private Found given(Batch batch, Value states, Given given) {
    List<List<Span>> inOrder =
        given.spans().stream().map(own -> own.stream().sorted(Span.OUTER_FIRST).toList()).toList();
    MentionTable table =
        new MentionTable(
            shape,
            script.floats(
                "read_given",
                states,
                batch.wordPieces(),
                SpanLayout.ends(SpanLayout.inBatch(batch, inOrder))));
    return new Read(
        bySegment(batch, table, IntStream.range(0, table.rows()), row -> Float.POSITIVE_INFINITY),
        table);
  }

  private Found best(Batch batch, Value states, Best wanted) {
    List<Span> labels =
        SpanLayout.inBatch(
            batch,
            batch.segments().stream()
                .map(segment -> SpeakerLabels.in(segment.document(), segment.words()))
                .toList());
    MentionTable table =
        new MentionTable(
            shape,
            script.floats(
                "read",
                states,
                batch.wordPieces(),
                SpanLayout.ends(labels),
                SpanLayout.words(batch),
                batch.wordStarts(),
                SpanLayout.quotas(batch, wanted.perWord()),
                Shortlist.lowestScore(wanted) + shape.thresholds().mention()));
    List<List<Candidate>> speakers =
        bySegment(batch, table, IntStream.range(0, labels.size()), row -> 0);
    List<List<Candidate>> scored =
        bySegment(batch, table, IntStream.range(labels.size(), table.rows()), table::score);
    return new Read(
        IntStream.range(0, scored.size())
            .mapToObj(
                at ->
                    Shortlist.of(
                        batch.segments().get(at).document(),
                        scored.get(at),
                        speakers.get(at),
                        wanted))
            .toList(),
        table);
  }

  private static List<List<Candidate>> bySegment(
      Batch batch, MentionTable table, IntStream rows, IntToDoubleFunction score) {
    List<List<Candidate>> candidates = new ArrayList<>();
    batch.segments().forEach(segment -> candidates.add(new ArrayList<>()));
    rows.forEach(
        row -> {
          Span span = table.span(row);
          int segment = batch.segmentOf(span.first());
          int shift = batch.wordShift(segment);
          candidates
              .get(segment)
              .add(
                  new Candidate(
                      new Span(span.first() - shift, span.last() - shift),
                      (float) score.applyAsDouble(row),
                      row,
                      table.type(row)));
        });
    return candidates;
  }
}
