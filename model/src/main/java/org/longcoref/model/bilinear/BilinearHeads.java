package org.longcoref.model.bilinear;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.SecondLook;
import org.longcoref.mention.SpeakerLabels;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.encoder.Segments;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/**
 * This project's heads. A span is scored by a product of its first and last word, which costs far
 * less than a network for each span. Their arithmetic is in bilinear.torchscript.
 */
final class BilinearHeads implements Heads {

  // Words are spaced as running text would be, which is what the encoder was pretrained on.
  private static final Set<String> ATTACHED =
      WordList.of(", . ; : ! ? ) ” 's ’s n't n’t 'll 've 're 'm 'd - --");
  private static final Set<String> OPENING = Set.of("“", "(", "-", "--");

  private record Scored(Span span, float score) {}

  private final Script script;
  private final BilinearShape shape;
  private final Vocabulary vocabulary;
  private final EncoderConfig encoder;

  BilinearHeads(Script script, BilinearShape shape, Vocabulary vocabulary, EncoderConfig encoder) {
    this.script = script;
    this.shape = shape;
    this.vocabulary = vocabulary;
    this.encoder = encoder;
  }

  @Override
  public Wording wording(Document document) {
    return new Wording(document, shape.wording());
  }

  @Override
  public Iterator<Segment> segments(Wording wording) {
    return new Segments(
        wording.document(),
        word -> piecesOf(wording, word),
        encoder,
        shape.segmentPieces(),
        shape.contextPieces());
  }

  @Override
  public Found find(Batch batch, Value states, Selection selection) {
    try (Value words = script.call("word_vectors", states, batch.wordPieces())) {
      List<List<Scored>> chosen =
          selection instanceof Given given ? unscored(given) : best(batch, words, (Best) selection);
      List<Span> spans = new ArrayList<>();
      for (int segment = 0; segment < chosen.size(); segment++) {
        int shift = batch.wordShift(segment);
        chosen.get(segment).sort(Comparator.comparing(Scored::span, Span.OUTER_FIRST));
        chosen
            .get(segment)
            .forEach(
                scored ->
                    spans.add(new Span(scored.span.first() + shift, scored.span.last() + shift)));
      }
      Value table =
          script.call("mention_table", words, SpanLayout.ends(spans), SpanLayout.members(spans));
      return new ScriptLinker.Table(candidates(chosen, table), table);
    }
  }

  @Override
  public Linker linker() {
    return new BilinearLinker(script, shape);
  }

  private int[] piecesOf(Wording wording, int word) {
    String form = wording.form(word);
    boolean attached =
        ATTACHED.contains(form) || (word > 0 && OPENING.contains(wording.form(word - 1)));
    String straight =
        form.replace('“', '"').replace('”', '"').replace('‘', '\'').replace('’', '\'');
    return vocabulary.piecesOf(attached ? straight : " " + straight);
  }

  private List<List<Scored>> best(Batch batch, Value words, Best wanted) {
    double perWord = wanted.perWord();
    double lowest = wanted.withDoubts() ? SecondLook.LOWEST_SCORE : 0;
    long[] quotas =
        perWord == 0
            ? new long[0]
            : batch.segments().stream()
                .mapToLong(segment -> (long) Math.ceil(perWord * segment.words().length()))
                .toArray();
    float[] cells;
    try (Value scores = script.call("span_scores", words, SpanLayout.words(batch))) {
      cells = script.floats("choose_spans", scores, batch.wordStarts(), quotas, lowest);
    }
    List<List<Scored>> chosen = new ArrayList<>();
    batch.segments().forEach(segment -> chosen.add(new ArrayList<>()));
    for (int at = 0; at < cells.length; at += 3) {
      int segment = batch.segmentOf((int) cells[at]);
      int first = (int) cells[at] - batch.wordShift(segment);
      Span span = new Span(first, first + (int) cells[at + 1]);
      if (!wanted.withDoubts()
          || cells[at + 2] > 0
          || SecondLook.isWorthwhile(batch.segments().get(segment).document(), span)) {
        chosen.get(segment).add(new Scored(span, cells[at + 2]));
      }
    }
    chosen.replaceAll(BilinearHeads::withoutCrossing);
    for (int segment = 0; segment < chosen.size(); segment++) {
      addLabels(batch.segments().get(segment), chosen.get(segment));
    }
    return chosen;
  }

  private static void addLabels(Segment segment, List<Scored> spans) {
    for (Span label : SpeakerLabels.in(segment.document(), segment.words())) {
      if (spans.stream().noneMatch(found -> found.score > 0 && found.span.equals(label))) {
        // Whatever else begins in the label is a part of the name, or runs on into the speech.
        spans.removeIf(found -> label.contains(new Span(found.span.first(), found.span.first())));
        spans.add(new Scored(label, 0));
      }
    }
  }

  /** Drops each span that crosses a better one. */
  private static List<Scored> withoutCrossing(List<Scored> spans) {
    spans.sort(Comparator.comparing(Scored::span));
    boolean[] beaten = new boolean[spans.size()];
    for (int left = 0; left < spans.size(); left++) {
      Span span = spans.get(left).span;
      for (int right = left + 1;
          right < spans.size() && spans.get(right).span.first() <= span.last();
          right++) {
        Span other = spans.get(right).span;
        if (span.crosses(other)) {
          beaten[spans.get(left).score < spans.get(right).score ? left : right] = true;
        }
      }
    }
    List<Scored> kept = new ArrayList<>();
    for (int at = 0; at < beaten.length; at++) {
      if (!beaten[at]) {
        kept.add(spans.get(at));
      }
    }
    return kept;
  }

  private static List<List<Scored>> unscored(Given given) {
    List<List<Scored>> chosen = new ArrayList<>();
    given
        .spans()
        .forEach(
            spans ->
                chosen.add(
                    new ArrayList<>(
                        spans.stream()
                            .map(span -> new Scored(span, Float.POSITIVE_INFINITY))
                            .toList())));
    return chosen;
  }

  private List<List<Candidate>> candidates(List<List<Scored>> chosen, Value table) {
    float[] types = shape.types().isEmpty() ? null : script.floats("mention_types", table);
    List<List<Candidate>> candidates = new ArrayList<>();
    int row = 0;
    for (List<Scored> segment : chosen) {
      List<Candidate> own = new ArrayList<>(segment.size());
      for (Scored scored : segment) {
        own.add(
            new Candidate(
                scored.span,
                scored.score,
                row,
                types == null ? null : shape.types().get((int) types[row])));
        row++;
      }
      candidates.add(own);
    }
    return candidates;
  }
}
