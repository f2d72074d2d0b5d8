package org.longcoref.model.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.longcoref.model.train.Courses.CPU;
import static org.longcoref.model.train.Courses.QUIET;
import static org.longcoref.model.train.Courses.course;
import static org.longcoref.model.train.Courses.recipe;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.BadInputException;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Network;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;
import org.longcoref.model.vectors.VectorShape;
import org.longcoref.model.vectors.VectorShape.Thresholds;
import org.longcoref.model.vectors.Vectors;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.score.ScoreOptions;
import org.longcoref.score.Scorer;
import org.longcoref.score.Scores;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

class TrainerTest {

  @TempDir static Path shared;
  private static Origin bare;
  private static ModelFiles learned;

  @BeforeAll
  static void trainOnce() throws IOException {
    bare = Courses.bareEncoder(shared);
    new Trainer(course(bare, recipe(0, 5, 0), 40), CPU, QUIET).train(shared.resolve("learned"));
    learned = ModelLocator.locate(shared.resolve("learned").toString(), QUIET);
  }

  @Test
  void aTinyModelLearnsMentionsLinksAndTypes() {
    List<LabelledDocument> unseen = Stories.of(5, 20, 99);
    List<Resolution> resolutions = resolve(learned, unseen);
    assertThat(score(unseen, resolutions)).isGreaterThan(90);
    assertThat(resolutions.get(0).clusters())
        .isNotEmpty()
        .allSatisfy(
            cluster ->
                assertThat(cluster.type())
                    .isEqualTo(
                        "A"
                                .equalsIgnoreCase(
                                    unseen.get(0).document().text(cluster.mentions().get(0).span()))
                            ? "place"
                            : "person"));
  }

  @Test
  void theSavedModelScoresWhatItsProvenanceSays() {
    List<LabelledDocument> dev = course(bare, recipe(0, 1, 0), 1).dev();
    ModelConfig config = learned.config();
    assertThat(score(dev, resolve(learned, dev)))
        .isCloseTo(config.provenance().at("/dev_scores/conll").asDouble(), within(0.01));
    assertThat(config.provenance().at("/train/documents").asInt()).isEqualTo(40);
    assertThat(config.provenance().at("/known_answer/text").asText()).isNotEmpty();
  }

  @Test
  void aShallowerPupilLearnsFromATeachersLabelsOfPlainText(@TempDir Path folder)
      throws IOException {
    Course course =
        new Course(
            "pupil",
            "",
            Origin.of(new Encoders.Located(learned.encoder(), null)),
            recipe(1, 4, 1),
            Stories.of(1, 12, 1),
            Stories.of(4, 12, 2),
            learned,
            Stories.of(40, 12, 3).stream().map(LabelledDocument::document).toList());
    ModelConfig pupil = new Trainer(course, CPU, QUIET).train(folder);
    assertThat(pupil.shape().get("layers").asInt()).isEqualTo(1);
    assertThat(pupil.provenance().at("/model_labelled/documents").asInt()).isEqualTo(40);
    assertThat(pupil.provenance().at("/dev_scores/conll").asDouble()).isGreaterThan(90);
  }

  @Test
  void aResumedRunEndsWithTheWeightsOfAnUnbrokenOne(@TempDir Path folder) throws IOException {
    Course course = course(bare, recipe(0, 3, 0), 4);
    new Trainer(course, CPU, QUIET).train(folder.resolve("unbroken"));
    Path broken = folder.resolve("broken");
    assertThatThrownBy(
            () ->
                new Trainer(course, CPU, diesAt("Epoch 2"))
                    .checkpointingEvery(Duration.ZERO)
                    .train(broken))
        .hasMessage("killed");
    assertThatThrownBy(
            () -> new Trainer(course(bare, recipe(0, 4, 0), 4), CPU, QUIET).train(broken))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("another recipe");

    StringWriter messages = new StringWriter();
    new Trainer(course, CPU, new PrintWriter(messages)).train(broken);
    assertThat(messages.toString()).contains("Resuming after step 7.");
    assertThat(broken.resolve(ModelFiles.WEIGHTS))
        .hasSameBinaryContentAs(folder.resolve("unbroken").resolve(ModelFiles.WEIGHTS));
  }

  @Test
  void fineTuningTheHeadsAloneLeavesTheAdaptersAsTheyWere(@TempDir Path folder) throws IOException {
    Recipe headsAlone =
        new Recipe(0, 0, 0, 2, 2, 1e-3, 1e-2, "dual:3+3", 0, 0, 0, 0, 2, 7, List.of());
    ModelConfig tuned =
        new Trainer(course(Origin.of(learned), headsAlone, 5), CPU, QUIET).train(folder);
    Map<String, Weights> before = SafeTensors.read(learned.folder().resolve(ModelFiles.WEIGHTS));
    SafeTensors.read(folder.resolve(ModelFiles.WEIGHTS))
        .forEach(
            (name, after) -> {
              boolean fixed = name.matches("adapters.*|heads.shift|heads.scale");
              if (fixed || name.endsWith(".weight")) {
                assertThat(Arrays.equals(after.values(), before.get(name).values()))
                    .as(name)
                    .isEqualTo(fixed);
              }
            });
    assertThat(tuned.provenance().at("/dev_scores/conll").asDouble()).isGreaterThan(90);
  }

  @Test
  void thresholdsMendAModelThatSaysYesTooOften() {
    Course course = course(bare, recipe(0, 1, 0), 1);
    VectorShape shape = VectorShape.of(learned.config().shape());
    try (Network network = Network.load(learned, CPU)) {
      Function<Thresholds, Scores> scoreDev =
          thresholds ->
              new Examiner(network, course, CPU)
                  .score(
                      new ModelConfig(
                          1,
                          "",
                          "",
                          null,
                          false,
                          Vectors.NAME,
                          shape.with(thresholds).toJson(),
                          learned.config().provenance()),
                      network.encoder()::encode);
      double sound = scoreDev.apply(Thresholds.NONE).conll();
      Weights prior =
          SafeTensors.read(learned.folder().resolve(ModelFiles.WEIGHTS)).get("heads.width_prior");
      for (int nudge = 0;
          nudge < 100 && scoreDev.apply(Thresholds.NONE).conll() >= sound;
          nudge++) {
        IntStream.range(0, prior.values().length).forEach(width -> prior.values()[width] += 0.5f);
        network.script().store("heads.width_prior", prior);
      }
      Calibration chosen = Calibration.choose(scoreDev);
      assertThat(chosen.thresholds().mention()).isPositive();
      assertThat(chosen.scores().conll()).isGreaterThan(scoreDev.apply(Thresholds.NONE).conll());
    }
  }

  @Test
  void anotherNameForTheSameWeightsMarksOnlyItsOwnTypes(@TempDir Path folder) throws IOException {
    Recipe people =
        new Recipe(0, 0, 0, 2, 0, 1e-3, 1e-3, "dual:3+3", 0, 0, 0, 0, 1, 7, List.of("person"));
    new Trainer(course(Origin.of(learned), people, 1), CPU, QUIET).train(folder);

    assertThat(folder.resolve(ModelFiles.WEIGHTS))
        .hasSameBinaryContentAs(learned.folder().resolve(ModelFiles.WEIGHTS));
    List<LabelledDocument> story = Stories.of(1, 40, 9);
    assertThat(resolve(ModelLocator.locate(folder.toString(), QUIET), story).get(0).clusters())
        .extracting(Resolution.Cluster::name)
        .containsExactlyInAnyOrder("B", "C", "D", "E");
  }

  @Test
  void aModelOfTheFirstReleaseGetsANewLinker(@TempDir Path folder) throws IOException {
    ModelFiles old =
        ModelLocator.locate(Corpora.root().resolve("released/9a1b392/trained").toString(), QUIET);
    StringWriter messages = new StringWriter();

    ModelConfig tuned =
        new Trainer(course(Origin.of(old), recipe(0, 3, 0), 20), CPU, new PrintWriter(messages))
            .train(folder);

    assertThat(messages.toString()).contains("a new linker is trained");
    assertThat(tuned.network()).isEqualTo(Vectors.NAME);
    assertThat(tuned.provenance().at("/dev_scores/conll").asDouble()).isGreaterThan(90);
  }

  @Test
  void aFinishedModelIsNeverOverwritten() {
    assertThatThrownBy(
            () -> new Trainer(course(bare, recipe(0, 1, 0), 1), CPU, QUIET).train(learned.folder()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("is already in use");
  }

  @Test
  void aLongDocumentIsCutIntoPassagesThatKeepEveryMention() {
    LabelledDocument book = Stories.of(1, 5000, 4).get(0);
    try (Network network = new Trainer(course(bare, recipe(0, 1, 0), 1), CPU, QUIET).network()) {
      List<LabelledDocument> passages = Passages.of(List.of(book), network.heads());
      assertThat(passages)
          .allSatisfy(passage -> assertThat(passage.document().wordCount()).isLessThan(4096));
      assertThat(
              passages.stream()
                  .flatMap(
                      passage ->
                          passage.clusters().stream()
                              .flatMap(List::stream)
                              .map(passage.document()::text)))
          .hasSize(5000)
          .allMatch(text -> text.matches("[A-EI]"));
    }
  }

  @Test
  void aTrainingThatNeverBeatsItsStartLeavesNoModel(@TempDir Path folder) {
    Course course =
        relabelled(
            entity ->
                new LabelledDocument.Entity(
                    entity.mentions().stream()
                        .map(span -> new Span(span.first(), span.last() + 1))
                        .toList(),
                    entity.type()),
            recipe(0, 2, 0));

    assertThatThrownBy(() -> new Trainer(course, CPU, QUIET).train(folder.resolve("mine")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("never beat its start");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void labelsWithNoTypesLeaveAModelItsOwn(@TempDir Path folder) throws IOException {
    Recipe gentle = new Recipe(0, 0, 0, 2, 1, 1e-4, 1e-4, "dual:3+3", 0, 0, 0, 0, 1, 7, List.of());
    new Trainer(
            relabelled(entity -> new LabelledDocument.Entity(entity.mentions(), null), gentle),
            CPU,
            QUIET)
        .train(folder);

    assertThat(
            resolve(ModelLocator.locate(folder.toString(), QUIET), Stories.of(1, 40, 9))
                .get(0)
                .clusters())
        .extracting(Resolution.Cluster::type)
        .containsOnly("person", "place");
  }

  @ParameterizedTest
  @CsvSource({
    "40, 0.02, The encoder has 2 layers",
    "0, 1e6, Training diverged",
    "0, 1e30, Training diverged"
  })
  void aRecipeThatCannotWorkLeavesNothingBehind(
      int layers, double rate, String message, @TempDir Path folder) {
    Recipe recipe =
        new Recipe(layers, 0, 2, 2, 2, rate, rate, "dual:3+3", 0, 0, 0, 0, 1, 7, List.of());

    assertThatThrownBy(
            () -> new Trainer(course(bare, recipe, 4), CPU, QUIET).train(folder.resolve("mine")))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aUsersFolderCalledTrainingIsNotTakenForOurs(@TempDir Path folder) throws IOException {
    Path labels =
        Files.writeString(
            Files.createDirectory(folder.resolve("training")).resolve("a.conll"), "mine");

    assertThatThrownBy(
            () -> new Trainer(course(bare, recipe(0, 1, 0), 1), CPU, QUIET).train(folder))
        .hasMessageContaining("is already in use");
    assertThat(labels).hasContent("mine");
  }

  @Test
  void aChangedEncoderIsNeitherLoadedNorResumedOver(@TempDir Path folder) throws IOException {
    Path copy = folder.resolve("copy");
    FileUtils.copyDirectory(learned.folder().toFile(), copy.toFile());
    Course course =
        course(Origin.of(new Encoders.Located(copy.resolve("encoder"), null)), recipe(0, 3, 0), 4);
    Path broken = folder.resolve("broken");
    assertThatThrownBy(
            () ->
                new Trainer(course, CPU, diesAt("Epoch 2"))
                    .checkpointingEvery(Duration.ZERO)
                    .train(broken))
        .hasMessage("killed");

    Path weights = copy.resolve("encoder/model.safetensors");
    byte[] bytes = Files.readAllBytes(weights);
    Arrays.fill(bytes, bytes.length - 500, bytes.length, (byte) 0);
    Files.write(weights, bytes);

    assertThatThrownBy(() -> ModelLocator.locate(copy.toString(), QUIET))
        .hasMessageContaining("model.safetensors is damaged");
    assertThatThrownBy(() -> new Trainer(course, CPU, QUIET).train(broken))
        .hasMessageContaining("another encoder");
  }

  /** Fine-tuning on changed labels, with true ones for dev. */
  private static Course relabelled(UnaryOperator<LabelledDocument.Entity> change, Recipe recipe) {
    List<LabelledDocument> train =
        Stories.of(20, 12, 1).stream()
            .map(
                story ->
                    new LabelledDocument(
                        story.document(), story.entities().stream().map(change).toList()))
            .toList();
    return new Course(
        "toy", "", Origin.of(learned), recipe, train, Stories.of(4, 12, 2), null, List.of());
  }

  private static PrintWriter diesAt(String message) {
    return new PrintWriter(Writer.nullWriter()) {
      private final StringBuilder seen = new StringBuilder();

      @Override
      public void write(String text, int from, int length) {
        if (seen.append(text, from, from + length).indexOf(message) >= 0) {
          throw new IllegalStateException("killed");
        }
      }
    };
  }

  private static List<Resolution> resolve(ModelFiles files, List<LabelledDocument> documents) {
    try (CorefModel model = CorefModel.load(files, CPU)) {
      return model.resolve(
          documents.stream().map(LabelledDocument::document).toList(),
          new ResolveOptions(CacheSpec.parse("dual:3+3"), false, 0),
          words -> {});
    }
  }

  private static double score(List<LabelledDocument> key, List<Resolution> resolutions) {
    Scorer scorer = new Scorer(ScoreOptions.DEFAULT);
    for (int at = 0; at < key.size(); at++) {
      scorer.add(key.get(at).clusters(), resolutions.get(at).spans());
    }
    return scorer.scores().conll();
  }
}
