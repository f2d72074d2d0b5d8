package org.longcoref.model.bilinear;

import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Words and spans as bilinear.torchscript takes them, numbered through a batch. */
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

  /** The spans' first words, their last words, and where each begins in {@link #members}. */
  public static int[] ends(List<Span> spans) {
    int count = spans.size();
    int[] ends = new int[3 * count];
    for (int at = 0, members = 0; at < count; members += spans.get(at++).length()) {
      ends[at] = spans.get(at).first();
      ends[count + at] = spans.get(at).last();
      ends[2 * count + at] = members;
    }
    return ends;
  }

  /** The words of one span after another. */
  public static int[] members(List<Span> spans) {
    return spans.stream()
        .flatMapToInt(span -> IntStream.rangeClosed(span.first(), span.last()))
        .toArray();
  }
}
