package org.longcoref.model.bilinear;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.heads.Shortlist;
import org.longcoref.model.heads.SpanLayout;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * The first release's heads, whose linker runs on the device. Their arithmetic is in
 * bilinear.torchscript.
 */
final class BilinearHeads implements Heads {
  private final Script script;
  private final BilinearShape shape;
  private final RunningText text;

  BilinearHeads(Script script, BilinearShape shape, Vocabulary vocabulary, EncoderConfig encoder) {
    this.script = script;
    this.shape = shape;
    this.text = new RunningText(vocabulary, encoder, shape.segmentPieces(), shape.contextPieces());
  }

  @Override
  public Wording wording(Document document) {
    return new Wording(document, shape.wording());
  }

  @Override
  public Iterator<Segment> segments(Wording wording) {
    return text.segments(wording);
  }

  @Override
  public Found find(Batch batch, Value states, Selection selection) {
    try (Value words = script.call("word_vectors", states, batch.wordPieces())) {
      List<List<Candidate>> chosen =
          selection instanceof Given given
              ? given.spans().stream()
                  .map(spans -> scoring(Float.POSITIVE_INFINITY, spans))
                  .toList()
              : best(batch, words, (Best) selection);
      List<List<Span>> spans =
          chosen.stream().map(own -> own.stream().map(Candidate::span).toList()).toList();
      Value table =
          script.call("mention_table", words, SpanLayout.ends(SpanLayout.inBatch(batch, spans)));
      return new ScriptLinker.Table(withRowsAndTypes(chosen, table), table);
    }
  }

  @Override
  public Linker linker() {
    return new BilinearLinker(script, shape);
  }

  private List<List<Candidate>> best(Batch batch, Value words, Best wanted) {
    float[] cells =
        script.floats(
            "choose_spans",
            words,
            SpanLayout.words(batch),
            batch.wordStarts(),
            SpanLayout.quotas(batch, wanted.perWord()),
            Shortlist.lowestScore(wanted));
    List<List<Candidate>> chosen = new ArrayList<>();
    batch.segments().forEach(segment -> chosen.add(new ArrayList<>()));
    for (int at = 0; at < cells.length; at += 3) {
      int segment = batch.segmentOf((int) cells[at]);
      int first = (int) cells[at] - batch.wordShift(segment);
      chosen
          .get(segment)
          .add(new Candidate(new Span(first, first + (int) cells[at + 1]), cells[at + 2], 0, null));
    }
    for (int at = 0; at < chosen.size(); at++) {
      Segment segment = batch.segments().get(at);
      chosen.set(
          at,
          Shortlist.of(
              segment.document(),
              chosen.get(at),
              scoring(0, SpeakerLabels.in(segment.document(), segment.words())),
              wanted));
    }
    return chosen;
  }

  private static List<Candidate> scoring(float score, List<Span> spans) {
    return spans.stream()
        .sorted(Span.OUTER_FIRST)
        .map(span -> new Candidate(span, score, 0, null))
        .toList();
  }

  private List<List<Candidate>> withRowsAndTypes(List<List<Candidate>> chosen, Value table) {
    float[] types = shape.types().isEmpty() ? null : script.floats("mention_types", table);
    List<List<Candidate>> candidates = new ArrayList<>();
    int row = 0;
    for (List<Candidate> segment : chosen) {
      List<Candidate> own = new ArrayList<>(segment.size());
      for (Candidate one : segment) {
        own.add(
            new Candidate(
                one.span(),
                one.score(),
                row,
                types == null ? null : shape.types().get((int) types[row])));
        row++;
      }
      candidates.add(own);
    }
    return candidates;
  }
}
