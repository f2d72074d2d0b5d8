package org.longcoref.model.encoder;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.longcoref.text.Document;

class SegmentsTest {
  private static final EncoderConfig ENCODER =
      new EncoderConfig(8, 8, 1, List.of(4), 1e-5, 2, 64, -1, -2);

  @Property(seed = "3", tries = 300)
  void everyWordIsInOneSegmentThatFitsAndOnlyALongSentenceIsCut(
      @ForAll @Size(min = 1, max = 12) List<@IntRange(min = 1, max = 30) Integer> lengths,
      @ForAll @IntRange(min = 20, max = 60) int maxPieces,
      @ForAll @IntRange(max = 8) int context) {
    Document document =
        Document.ofSentences(
            "d", lengths.stream().map(n -> Collections.nCopies(n, "w")).toList(), List.of());
    IntFunction<int[]> pieces =
        word -> IntStream.generate(() -> word).limit(1 + word % 3).toArray();
    int next = 0;
    for (Segments segments = new Segments(document, pieces, ENCODER, maxPieces, context);
        segments.hasNext(); ) {
      Segment segment = segments.next();
      assertThat(segment.words().first()).isEqualTo(next);
      assertThat(segment.pieces()).hasSizeLessThanOrEqualTo(maxPieces).startsWith(-1).endsWith(-2);
      for (int own = 0; own < segment.words().length(); own++) {
        assertThat(
                Arrays.copyOfRange(
                    segment.pieces(), segment.firstPieces()[own], segment.lastPieces()[own] + 1))
            .isEqualTo(pieces.apply(next++));
      }
      if (segment.words().first() > 0 && context >= 3) {
        assertThat(segment.pieces()[segment.firstPieces()[0] - 1])
            .isEqualTo(segment.words().first() - 1);
      }
      int lastSentence = document.sentenceOf(segment.words().last());
      if (document.sentence(lastSentence).last() != segment.words().last()) {
        assertThat(document.sentenceOf(segment.words().first())).isEqualTo(lastSentence);
      }
    }
    assertThat(next).isEqualTo(document.wordCount());
  }
}
