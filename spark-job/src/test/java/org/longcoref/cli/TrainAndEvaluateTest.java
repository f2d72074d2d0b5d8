package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.model.TinyModel;
import org.longcoref.model.WordLimit;
import org.longcoref.model.folder.ModelConfig;

class TrainAndEvaluateTest {
  private static final String STORY =
      """
      {"id": "%d", "sentences": [["A", "met", "B", "."], ["B", "fed", "C", "."], ["A", "left", "."]], "clusters": [[[0, 0], [8, 8]], [[2, 2], [4, 4]], [[6, 6]]]}
      """;

  @TempDir Path folder;
  private Path gold;

  @BeforeEach
  void writeGold() throws IOException {
    gold = Files.writeString(folder.resolve("gold.jsonl"), STORY.formatted(1) + STORY.formatted(2));
  }

  @Test
  void aTrainedModelIsScoredUnderEachCache() throws IOException {
    Path model = folder.resolve("mine");
    Cli trained =
        Cli.run(
            "train",
            gold,
            "--dev",
            gold,
            "--encoder",
            TinyModel.encoder(folder.resolve("encoder")),
            "--epochs",
            60,
            "--dev-every",
            60,
            "--rate",
            0.02,
            "--noise",
            0,
            "--masking",
            0,
            "--precision",
            "fp32",
            "--output",
            model);
    assertThat(trained.out()).as(trained.err()).contains("100.00 CoNLL F1 on dev");

    Cli scored =
        Cli.run(
            "evaluate",
            gold,
            "--model",
            model,
            "--cache",
            "unbounded,lru:1",
            "--no-recall",
            "--json");
    List<String> lines = scored.out().lines().toList();
    assertThat(lines).as(scored.err()).hasSize(2);
    JsonNode unbounded = ModelConfig.JSON.readTree(lines.get(0));
    JsonNode small = ModelConfig.JSON.readTree(lines.get(1));
    assertThat(unbounded.get("conll").asDouble()).isEqualTo(100);
    assertThat(small.get("cache").asText()).isEqualTo("lru:1");
    assertThat(small.at("/muc/recall").asDouble()).isEqualTo(50);
  }

  @Test
  void givenTheKeysMentionsEvenARandomModelHasThemAll() throws IOException {
    Cli scored =
        Cli.run(
            "evaluate",
            gold,
            "--model",
            TinyModel.create(folder.resolve("tiny")).folder(),
            "--gold-mentions",
            "--json");
    assertThat(ModelConfig.JSON.readTree(scored.out()).at("/mentions/f1").asDouble())
        .isEqualTo(100);
  }

  @Test
  void aWrongRecipeIsRefusedBeforeAnythingIsWritten() {
    Cli refused =
        Cli.run("train", gold, "--dev", gold, "--dropout", 2, "--output", folder.resolve("mine"));
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("from 0 to below 1");
    assertThat(folder.resolve("mine")).doesNotExist();
  }

  @Test
  void aDevSetWithNoLabelsIsRefused() throws IOException {
    Path dev =
        Files.writeString(
            folder.resolve("dev.jsonl"), "{\"sentences\": [[\"A\"]], \"clusters\": []}");

    assertThat(Cli.run("train", gold, "--dev", dev, "--output", folder.resolve("mine")).err())
        .contains("dev.jsonl marks no mentions");
  }

  @Test
  void aKeyWithNoSingletonsIsFollowedInTrainingAndScoring() throws IOException {
    Files.writeString(gold, STORY.formatted(1).replace(", [[6, 6]]", ""));
    Path model = folder.resolve("mine");

    Cli trained =
        Cli.run(
            "train",
            gold,
            "--dev",
            gold,
            "--encoder",
            TinyModel.encoder(folder.resolve("encoder")),
            "--epochs",
            60,
            "--dev-every",
            60,
            "--rate",
            0.02,
            "--output",
            model);

    assertThat(trained.err()).contains("Dev marks no singletons");
    assertThat(Cli.run("evaluate", gold, "--model", model).err())
        .contains("The key marks no singletons");
  }

  @Test
  void aKeyPastTheWordLimitIsRefused() throws IOException {
    Files.writeString(
        gold,
        "{\"sentences\": [["
            + "\"a\",".repeat(WordLimit.MOST)
            + "\"a\"]], \"clusters\": [[[0, 0]]]}");

    assertThat(
            Cli.run("evaluate", gold, "--model", TinyModel.create(folder.resolve("tiny")).folder())
                .err())
        .contains("the limit is 5,000,000");
  }
}
