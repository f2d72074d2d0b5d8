package org.longcoref.model.heads;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Words and spans as finder.torchscript takes them, numbered through a batch. */
public final class SpanLayout {
  private SpanLayout() {}

  /** Every word's next word, followed by how many words each has left in its sentence. */
  public static int[] words(Batch batch) {
    int count = batch.wordCount();
    int[] layout = new int[2 * count];
    for (int at = 0; at < batch.segments().size(); at++) {
      Segment segment = batch.segments().get(at);
      Document document = segment.document();
      Span words = segment.words();
      int shift = batch.wordShift(at);
      int end = -1;
      for (int word = words.first(); word <= words.last(); word++) {
        if (word > end) {
          end = Math.min(words.last(), document.sentence(document.sentenceOf(word)).last());
        }
        // The last word wraps round, so that no segment depends on its neighbour in the batch.
        layout[shift + word] = shift + (word == words.last() ? words.first() : word + 1);
        layout[count + shift + word] = end - word + 1;
      }
    }
    return layout;
  }

  /** The spans' first words, followed by their last words. */
  public static int[] ends(List<Span> spans) {
    return IntStream.concat(
            spans.stream().mapToInt(Span::first), spans.stream().mapToInt(Span::last))
        .toArray();
  }

  /** Each segment's spans, one segment after another. */
  public static List<Span> inBatch(Batch batch, List<List<Span>> spans) {
    List<Span> all = new ArrayList<>();
    for (int segment = 0; segment < spans.size(); segment++) {
      int shift = batch.wordShift(segment);
      spans
          .get(segment)
          .forEach(span -> all.add(new Span(span.first() + shift, span.last() + shift)));
    }
    return all;
  }

  /** How many spans each segment may have; none at all if their scores decide. */
  public static long[] quotas(Batch batch, double perWord) {
    return perWord == 0
        ? new long[0]
        : batch.segments().stream()
            .mapToLong(segment -> (long) Math.ceil(perWord * segment.words().length()))
            .toArray();
  }
}
