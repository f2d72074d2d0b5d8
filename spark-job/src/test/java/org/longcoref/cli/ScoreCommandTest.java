package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.Corpora;

class ScoreCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PAIR = "[[[0,0],[1,1]]]";

  @TempDir Path folder;

  @Test
  void theReferenceScorersCasesGiveItsAnswers() throws IOException {
    Path cases = Corpora.path("conll-scorer-cases");
    int compared = 0;
    for (JsonNode expected : JSON.readTree(cases.resolve("expected.json").toFile())) {
      JsonNode scores =
          json(
              cases.resolve(expected.get("key_file").asText()),
              cases.resolve(expected.get("response_file").asText()));
      for (Map.Entry<String, String> name :
          Map.of("muc", "muc", "bcub", "b3", "ceafe", "ceafe").entrySet()) {
        JsonNode figures = expected.get("expected_metrics").path(name.getKey());
        for (int at = 0; at < figures.size(); at++, compared++) {
          String figure = List.of("recall", "precision", "f1").get(at);
          assertThat(scores.get(name.getValue()).get(figure).asDouble())
              .as("%s %s %s", expected.get("id"), name.getValue(), figure)
              .isCloseTo(100 * figures.get(at).asDouble(), within(0.01));
        }
      }
    }
    assertThat(compared).isEqualTo(162);
  }

  /** The official scorer cuts its figures off after two decimals. */
  @ParameterizedTest
  @CsvSource({"dcoref, 60.99, 47.90, 46.44", "scoref, 57.83, 43.19, 38.72"})
  void publishedOutputsOnWikicorefGetTheOfficialScores(
      String system, double muc, double b3, double ceafe) throws IOException {
    JsonNode scores =
        json(
            Corpora.path("wikicoref/key-OntoNotesScheme"),
            Corpora.path("wikicoref/" + system + "-OntoNotesScheme"));

    assertThat(scores.at("/muc/f1").asDouble()).isBetween(muc, muc + 0.01);
    assertThat(scores.at("/b3/f1").asDouble()).isBetween(b3, b3 + 0.01);
    assertThat(scores.at("/ceafe/f1").asDouble()).isBetween(ceafe, ceafe + 0.01);
  }

  @Test
  void documentsArePairedByIdAndTheUnpairedAreReported() throws IOException {
    Path key = write("key", row("a", PAIR), row("b", PAIR));
    Path response = write("response", row("c", PAIR), row("b", PAIR));

    Cli run = Cli.run("score", key, response);

    assertThat(run.out())
        .isEqualToNormalizingNewlines(
            """
                      Recall  Precision     F1
            Mentions   50.00     100.00  66.66
            MUC        50.00     100.00  66.66
            B3         50.00     100.00  66.66
            CEAF-e     50.00     100.00  66.66
            CoNLL                        66.66
            """);
    assertThat(run.err())
        .contains("not in the response, scored as unanswered; the first is \"a\"")
        .contains("not in the key, left out; the first is \"c\"");
  }

  @Test
  void eachFlagLeavesOutWhatItNames() throws IOException {
    Path key = write("key", row("a", PAIR));
    Path response = write("response", row("a", "[[[0,0],[1,1]], [[2,2]]]"));

    assertThat(Cli.run("score", key, response, "--json", "--singletons").out())
        .doesNotContain("\"conll\":100.0");
    for (String flag : List.of("--no-singletons", "--key-mentions")) {
      assertThat(Cli.run("score", key, response, "--json", flag).out()).contains("\"conll\":100.0");
    }
  }

  @Test
  void aResponseThatCannotBeComparedIsRefused() throws IOException {
    Path key = write("key", row("a", PAIR));
    Map<String, Path> responses =
        Map.of(
            "share no document id",
            write("other", row("b", PAIR)),
            "other words in the response than in the key, from word 0: \"p\" for \"x\"",
            write("words", row("a", PAIR).replace("\"x\"", "\"p\"")),
            "two documents called \"a\"",
            write("twice", row("a", PAIR), row("a", PAIR)),
            "3 words in the key and 2 in",
            write("short", row("a", PAIR).replace(",\"z\"", "")));

    responses.forEach(
        (message, response) -> {
          Cli run = Cli.run("score", key, response);
          assertThat(run.status()).isEqualTo(2);
          assertThat(run.err()).contains(message).hasLineCount(1);
          assertThat(run.out()).isEmpty();
        });
  }

  @Test
  void singletonsCountOnlyIfTheKeyMarksThem() throws IOException {
    Path without = write("without", row("a", PAIR));
    Path with = write("with", row("a", "[[[0,0],[1,1]], [[2,2]]]"));

    Cli run = Cli.run("score", without, with, "--json");

    assertThat(run.out()).contains("\"conll\":100.0");
    assertThat(run.err()).contains("The key marks no singletons", "--singletons");
    assertThat(Cli.run("score", with, without, "--json").out()).contains("\"conll\":8");
  }

  @Test
  void aResponseIsScoredByItsPredictionsAndAKeyByItsLabels() throws IOException {
    Path both = write("both", row("a", PAIR + ",\"predicted_clusters\":[]"));

    assertThat(json(both, both).get("conll").asDouble()).isZero();
  }

  @Test
  void aKeyWithNoLabelsIsRefused() throws IOException {
    Cli run = Cli.run("score", write("key", row("a", "[]")), write("response", row("a", PAIR)));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("marks no mentions");
  }

  @Test
  void aPartAfterAnUnderscoreIsThatPartOfConll() throws IOException {
    String words = "a 0 0 x (1)\na 0 1 y (1)\na 0 2 z -\n#end document";
    Path conll =
        write(
            "conll",
            "#begin document (a); part 000",
            words,
            "#begin document (a); part 001",
            words);
    Path lines = write("lines", row("a_0", PAIR), row("a_1", PAIR));

    assertThat(json(conll, lines).get("conll").asDouble()).isEqualTo(100);
    assertThat(json(lines, conll).get("conll").asDouble()).isEqualTo(100);
  }

  private static JsonNode json(Path key, Path response) throws IOException {
    Cli run = Cli.run("score", key, response, "--json", "--singletons");
    assertThat(run.err()).as("%s", response).isEmpty();
    return JSON.readTree(run.out());
  }

  private static String row(String id, String clusters) {
    return "{\"id\":\"%s\",\"sentences\":[[\"x\",\"y\",\"z\"]],\"clusters\":%s}"
        .formatted(id, clusters);
  }

  private Path write(String name, String... rows) throws IOException {
    return Files.write(folder.resolve(name), List.of(rows));
  }
}
