package org.longcoref.model.longdoc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.BadInputException;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * The heads of the longdoc checkpoints, on which Guo et al. (2023) ran their cache. Widths and
 * distances count pieces. The arithmetic is in longdoc.torchscript.
 */
final class LongdocHeads implements Heads {

  private record Scored(Span span, float score) {}

  private final Script script;
  private final LongdocShape shape;
  private final Vocabulary vocabulary;
  private final EncoderConfig encoder;
  private final int[] speakerMarks;

  LongdocHeads(Script script, LongdocShape shape, Vocabulary vocabulary, EncoderConfig encoder) {
    this.script = script;
    this.shape = shape;
    this.vocabulary = vocabulary;
    this.encoder = encoder;
    this.speakerMarks = speakerMarks(shape, vocabulary);
  }

  static int[] speakerMarks(LongdocShape shape, Vocabulary vocabulary) {
    return shape.speakerMarks().stream()
        .mapToInt(
            mark ->
                vocabulary
                    .special(mark)
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "The checkpoint was trained with the token "
                                    + mark
                                    + ", which the encoder lacks. Import it with the encoder that was trained with it.")))
        .toArray();
  }

  @Override
  public Wording wording(Document document) {
    return new Wording(document, Wording.Style.AS_WRITTEN);
  }

  @Override
  public Iterator<Segment> segments(Wording wording) {
    return new LongdocSegments(wording, vocabulary, speakerMarks, encoder, shape.segmentPieces());
  }

  @Override
  public Found find(Batch batch, Value states, Selection selection) {
    List<List<Candidate>> candidates = new ArrayList<>();
    int rows = 0;
    for (int segment = 0; segment < batch.segments().size(); segment++) {
      List<Scored> chosen =
          selection instanceof Given given
              ? given.spans().get(segment).stream()
                  .map(span -> new Scored(span, Float.POSITIVE_INFINITY))
                  .toList()
              : best(batch, segment, states, ((Best) selection).perWord());
      List<Candidate> own = new ArrayList<>();
      for (Scored scored : chosen.stream().sorted(Comparator.comparing(Scored::span)).toList()) {
        own.add(new Candidate(scored.span, scored.score, rows++, null));
      }
      candidates.add(own);
    }
    return new ScriptLinker.Table(
        candidates, script.call("mention_table", states, layout(batch, candidates, rows)));
  }

  @Override
  public Linker linker() {
    return new LongdocLinker(script, shape);
  }

  private List<Scored> best(Batch batch, int number, Value states, double perWord) {
    Segment segment = batch.segments().get(number);
    List<Span> spans = possibleSpans(segment);
    if (spans.isEmpty()) {
      return List.of();
    }
    int[] ends =
        IntStream.concat(
                spans.stream().mapToInt(span -> firstPiece(segment, span.first())),
                spans.stream().mapToInt(span -> lastPiece(segment, span.last())))
            .toArray();
    float[] scores =
        script.floats(
            "span_scores",
            states,
            batch.pieceStarts()[number],
            batch.pieceStarts()[number + 1],
            ends);
    var scored =
        IntStream.range(0, scores.length).mapToObj(at -> new Scored(spans.get(at), scores[at]));
    return perWord == 0
        ? scored.filter(span -> span.score >= 0).toList()
        : scored
            .sorted(Comparator.comparingDouble(span -> -span.score))
            .limit((long) (perWord * segment.words().length()))
            .toList();
  }

  /** Every run of whole words that lies in one sentence and has few enough pieces. */
  private List<Span> possibleSpans(Segment segment) {
    Document document = segment.document();
    List<Span> spans = new ArrayList<>();
    for (int first = segment.words().first(); first <= segment.words().last(); first++) {
      int end =
          Math.min(segment.words().last(), document.sentence(document.sentenceOf(first)).last());
      int tooFar = firstPiece(segment, first) + shape.maxPieces();
      for (int last = first; last <= end && lastPiece(segment, last) < tooFar; last++) {
        spans.add(new Span(first, last));
      }
    }
    return spans;
  }

  /** The candidates' first and last pieces in the batch, and their first in their documents. */
  private static int[] layout(Batch batch, List<List<Candidate>> candidates, int rows) {
    int[] columns = new int[3 * rows];
    for (int number = 0; number < candidates.size(); number++) {
      Segment segment = batch.segments().get(number);
      int start = (int) batch.pieceStarts()[number];
      for (Candidate candidate : candidates.get(number)) {
        int first = firstPiece(segment, candidate.span().first());
        columns[candidate.row()] = start + first;
        columns[rows + candidate.row()] = start + lastPiece(segment, candidate.span().last());
        columns[2 * rows + candidate.row()] = segment.piecesBefore() + first;
      }
    }
    return columns;
  }

  private static int firstPiece(Segment segment, int word) {
    return segment.firstPieces()[word - segment.words().first()];
  }

  private static int lastPiece(Segment segment, int word) {
    return segment.lastPieces()[word - segment.words().first()];
  }
}
