package org.longcoref.model.longdoc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.Wording;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Run;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class LongdocHeadsTest {
  @TempDir Path folder;

  @Test
  void itRunsUnderEveryCacheWithEitherKindOfCandidates() throws IOException {
    Path checkpoint = Corpora.path("parity/longdoc-gated");
    var expected = LongdocParityTest.expected(checkpoint).get(3);
    List<String> caches =
        List.of(
            "unbounded",
            "dual:500+500",
            "dual:2+2",
            "dual-lfirst:2+2",
            "lru:4",
            "lfu:4",
            "distance:20");
    try (CorefModel model =
        CorefModel.load(LongdocParityTest.imported(checkpoint, folder), LongdocParityTest.FP32)) {
      for (double perWord : new double[] {0, 0.4}) {
        var options =
            caches.stream()
                .map(cache -> new ResolveOptions(CacheSpec.parse(cache), false, perWord))
                .toList();
        List<Resolution> results =
            model.compare(List.of(expected.document()), null, options, words -> {}).stream()
                .map(Run::resolutions)
                .map(resolutions -> resolutions.get(0))
                .toList();

        // fast-coref keeps 153 in these three segments, rounding each one's share down.
        int candidates = perWord == 0 ? expected.mentions().size() : 153;
        assertThat(results)
            .allSatisfy(
                result ->
                    assertThat(result.mentionCount() + result.counts().dropped())
                        .isEqualTo(candidates));
        assertThat(results.get(1).spans()).isEqualTo(results.get(0).spans());
        assertThat(results.subList(2, results.size()))
            .allMatch(result -> result.counts().evictions() > 0);
      }
    }
  }

  @Test
  void textsWithNoCandidatesAndMentionsWiderThanAnyAreTaken() {
    ResolveOptions options = new ResolveOptions(CacheSpec.DEFAULT, true, 0.4);
    var files = LongdocParityTest.imported(Corpora.path("parity/longdoc-mean"), folder);
    try (CorefModel model = CorefModel.load(files, LongdocParityTest.FP32)) {
      for (String text : List.of("", "Hello", "qzx".repeat(5000))) {
        assertThat(
                model
                    .resolve(List.of(Splitter.split("short", text)), options, words -> {})
                    .get(0)
                    .clusters())
            .isEmpty();
      }
      Document endless =
          Document.ofSentences(
              "endless", List.of(Collections.nCopies(600, "he")), List.of("x".repeat(9000)));
      List<Span> wide = List.of(new Span(0, 59));
      assertThat(
              model
                  .compare(List.of(endless), List.of(wide), List.of(options), words -> {})
                  .get(0)
                  .resolutions()
                  .get(0)
                  .spans())
          .containsExactly(wide);
    }
  }

  @Test
  void aNewSpeakersNameStandsBetweenMarksAndBelongsToNoWord() {
    Path encoder = Corpora.path("parity/longdoc-mean/doc_encoder");
    Document talk =
        Document.ofSentences(
            "talk", Collections.nCopies(4, List.of("I")), List.of("", "mary_ANN", "mary_ANN", ""));
    try (Vocabulary vocabulary = new Vocabulary(encoder)) {
      var shape = new LongdocShape(256, 20, 1, 1, List.of("[SPEAKER_START]", "[SPEAKER_END]"));
      Segment segment =
          new LongdocSegments(
                  new Wording(talk, Wording.Style.AS_WRITTEN),
                  vocabulary,
                  LongdocHeads.speakerMarks(shape, vocabulary),
                  EncoderConfig.read(encoder),
                  256)
              .next();

      int i = vocabulary.piecesOf(" I")[0];
      List<Integer> expected = new ArrayList<>(List.of(0, i, 1500));
      Arrays.stream(vocabulary.piecesOf(" Mary Ann")).forEach(expected::add);
      expected.addAll(List.of(1501, i, i, 1500));
      Arrays.stream(vocabulary.piecesOf(" -")).forEach(expected::add);
      expected.addAll(List.of(1501, i, 2));
      assertThat(Arrays.stream(segment.pieces())).isEqualTo(expected);
      assertThat(Arrays.stream(segment.firstPieces()).map(at -> segment.pieces()[at]))
          .containsExactly(i, i, i, i);
    }
  }
}
