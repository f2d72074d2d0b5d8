package org.longcoref.model.longdoc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Network;
import org.longcoref.model.Precision;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Longformer;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.importer.LongdocImport;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer.Question;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Imported checkpoints against what fast-coref itself made of the same words. */
public class LongdocParityTest {
  public static final PrintWriter QUIET = new PrintWriter(Writer.nullWriter());

  /** One thread, since at this size more only wait for each other. */
  static final Hardware FP32 =
      Hardware.choose(new HardwareRequest(Device.CPU, 0, Precision.FP32, 1));

  @TempDir Path folder;

  /** A line of expected.jsonl. */
  record Expected(
      String id,
      List<List<String>> sentences,
      List<String> speakers,
      List<List<Integer>> segments,
      List<ExpectedMention> mentions,
      List<List<List<Integer>>> clusters,
      double candidates) {
    Document document() {
      return Document.ofSentences(id, sentences, speakers == null ? List.of() : speakers);
    }

    ResolveOptions options() {
      return new ResolveOptions(CacheSpec.parse("unbounded"), false, candidates);
    }

    /** Its clusters, less the singletons that score below 0, which fast-coref keeps. */
    List<List<Span>> spans() {
      List<List<Integer>> doubtful =
          mentions.stream()
              .filter(mention -> mention.score < 0)
              .map(ExpectedMention::words)
              .toList();
      return clusters.stream()
          .filter(cluster -> cluster.size() > 1 || !doubtful.contains(cluster.get(0)))
          .map(
              cluster ->
                  cluster.stream().map(words -> new Span(words.get(0), words.get(1))).toList())
          .toList();
    }
  }

  record ExpectedMention(List<Integer> words, float score, List<Float> linkScores) {}

  @ParameterizedTest
  @ValueSource(strings = {"longdoc-mean", "longdoc-gated"})
  void anImportedCheckpointGivesTheSamePiecesScoresAndClusters(Path name) throws IOException {
    Path checkpoint = Corpora.path("parity").resolve(name);
    ModelFiles files = imported(checkpoint, folder);
    List<Expected> documents = expected(checkpoint);
    assertThat(documents).isNotEmpty();

    try (CorefModel model = CorefModel.load(files, FP32)) {
      List<Resolution> together =
          model.resolve(
              documents.stream().map(Expected::document).toList(),
              documents.get(0).options(),
              words -> {});
      assertThat(together.stream().map(Resolution::spans))
          .containsExactlyElementsOf(documents.stream().map(Expected::spans).toList());
    }
    try (Network network = Network.load(files, FP32)) {
      LongdocShape shape = LongdocShape.of(files.config().shape());
      for (Expected expected : documents) {
        try (CheckingLinker linker =
            new CheckingLinker(network.script(), shape, expected.mentions)) {
          followStepByStep(expected, network.encoder(), network.heads(), linker);
          assertThat(linker.checked).isEqualTo(expected.mentions.size() - 1);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"longdoc-mean", "longdoc-gated"})
  void givenItsOwnMentionsInAnyOrderItLinksThemAlike(String name) throws IOException {
    Path checkpoint = Corpora.path("parity/" + name);
    Expected expected = expected(checkpoint).get(3);
    List<Span> given =
        expected.spans().stream().flatMap(List::stream).sorted(Comparator.reverseOrder()).toList();

    try (CorefModel model = CorefModel.load(imported(checkpoint, folder), FP32)) {
      var runs =
          model.compare(
              List.of(expected.document()),
              List.of(given),
              List.of(expected.options()),
              words -> {});
      assertThat(runs.get(0).resolutions().get(0).spans()).isEqualTo(expected.spans());
    }
  }

  private static void followStepByStep(
      Expected expected, Longformer encoder, Heads heads, Linker linker) {
    Wording wording = heads.wording(expected.document());
    MentionReader reader = new MentionReader(wording);
    Resolver resolver = new Resolver(wording.document(), expected.options(), linker);
    var segments = heads.segments(wording);
    var mentions = expected.mentions.iterator();
    for (List<Integer> pieces : expected.segments) {
      Segment segment = segments.next();
      assertThat(Arrays.stream(segment.pieces(), 1, segment.pieces().length - 1)).isEqualTo(pieces);
      Batch batch = new Batch(List.of(segment));
      try (Value states = encoder.encode(batch);
          Heads.Found found =
              heads.find(batch, states, new Heads.Best(expected.candidates, false))) {
        for (var candidate : found.candidates().get(0)) {
          ExpectedMention mention = mentions.next();
          assertThat(List.of(candidate.span().first(), candidate.span().last()))
              .isEqualTo(mention.words);
          assertThat(candidate.score()).isCloseTo(mention.score, within(1e-3f));
        }
        linker.turnTo(found);
        resolver.link(reader.read(found.candidates().get(0)));
      }
    }
    assertThat(segments).isExhausted();
    assertThat(mentions).isExhausted();
  }

  /** Sees the scores of the links that are not made, too. */
  private static final class CheckingLinker extends LongdocLinker {
    private final List<ExpectedMention> mentions;
    private final List<Entity> byAge = new ArrayList<>();
    int checked;

    CheckingLinker(Script script, LongdocShape shape, List<ExpectedMention> mentions) {
      super(script, shape);
      this.mentions = mentions;
    }

    @Override
    protected float[] scorePairs(Question question, Value mentionTable) {
      float[] scores = super.scorePairs(question, mentionTable);
      List<Float> expected = mentions.get(question.mention().number()).linkScores;
      // fast-coref lists entities by age.
      List<Entity> asked = question.entities();
      asked.stream().filter(entity -> !byAge.contains(entity)).forEach(byAge::add);
      assertThat(scores).hasSameSizeAs(expected);
      for (int at = 0; at < scores.length; at++) {
        assertThat(scores[at]).isCloseTo(expected.get(byAge.indexOf(asked.get(at))), within(1e-3f));
      }
      checked++;
      return scores;
    }
  }

  static ModelFiles imported(Path checkpoint, Path folder) {
    new LongdocImport(checkpoint, null, null).into(folder, QUIET);
    return ModelLocator.locate(folder.toString(), QUIET);
  }

  static List<Expected> expected(Path checkpoint) throws IOException {
    return ModelConfig.JSON
        .readerFor(Expected.class)
        .<Expected>readValues(checkpoint.resolve("expected.jsonl").toFile())
        .readAll();
  }
}
