package org.longcoref.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.cli.Cli;
import org.longcoref.gold.GoldFiles;
import org.longcoref.tables.TestSpark;

class StoredFormatsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path OUTPUT = Release.FOLDER.resolve("output");
  private static final Path EXPORTS = Release.FOLDER.resolve("exports");

  @TempDir Path folder;

  @BeforeAll
  static void startSpark() {
    TestSpark.session();
  }

  @Test
  void theFixturesAreThoseThatTheReleaseWrote() throws IOException {
    StringBuilder sums = new StringBuilder();
    try (Stream<Path> files = Files.walk(Release.FOLDER)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        sums.append(Release.FOLDER.relativize(file))
            .append(DigestUtils.sha256Hex(Files.readAllBytes(file)));
      }
    }
    assertThat(DigestUtils.sha256Hex(sums.toString()))
        .as("Restore released/9a1b392 from git, and mend the code instead")
        .isEqualTo("e70e7d9b6c2ee76c32428e692a3ecb9186444d5c6ebd15940e350be1cd65f121");
  }

  @Test
  void itsOutputExportsWithEveryFieldThatItHadThen() throws IOException {
    List<String> then = Files.readAllLines(EXPORTS.resolve("all.jsonl"));
    List<String> now = export("jsonl", "all.jsonl").lines().toList();

    assertThat(now).hasSameSizeAs(then);
    for (int line = 0; line < then.size(); line++) {
      assertHolds(JSON.readTree(now.get(line)), JSON.readTree(then.get(line)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"conll", "conllu"})
  void itsOutputExportsTheSameWordsAndEntities(String format) throws IOException {
    export(format, "all." + format);

    assertThat(GoldFiles.read(List.of(folder.resolve("all." + format))))
        .usingRecursiveComparison()
        .isEqualTo(GoldFiles.read(List.of(EXPORTS.resolve("all." + format))));
  }

  @Test
  void itsOutputIsRewrittenAndShown() throws IOException {
    assertThat(export("resolved", "letter.txt", "--id=letter")).contains("Zoë asked");
    assertThat(export("html", "letter.html", "--id=letter")).contains(">André</span>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trained", "imported"})
  void itsModelsGiveTheirKnownAnswersAndAnnotate(String name) throws IOException {
    Path model = Release.FOLDER.resolve(name);
    Path text = Files.writeString(folder.resolve("a.txt"), "A met . B saw . A fed .");

    Cli fetch = Cli.run("model", "fetch", model);
    Cli run = Cli.run("annotate", text, "--model", model, "--output", folder.resolve("out"));

    assertThat(fetch.err()).contains("gives its known answer");
    assertThat(run.out()).as(run.err()).startsWith("Annotated 1 document");
  }

  @Test
  void itsPipelineLoadsWithItsSettingsAndResolves() {
    PipelineModel pipeline =
        PipelineModel.load(Release.FOLDER.resolve("pipeline").toUri().toString());

    Row row =
        pipeline
            .transform(
                TestSpark.session()
                    .sql(
                        "SELECT 'Nora left. She was late.' AS text, 'A met . B saw . A fed .' AS body"))
            .selectExpr(
                "string(clusters[0].mentions.text)",
                "string(transform(who, c -> c.mentions.first_word))")
            .first();

    assertThat(row.mkString(" ")).isEqualTo("[Nora, She] [[0, 6], [3]]");
    assertThat(pipeline.stages()[1].explainParams())
        .contains("current: lru:5", "current: false", "current: fp32");
  }

  private String export(String format, String name, String... flags) throws IOException {
    Path file = folder.resolve(name);
    Cli run =
        Cli.run(
            Stream.concat(
                    Stream.of("export", OUTPUT, "--to", format, "--output", file), Stream.of(flags))
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return Files.readString(file);
  }

  /** Fields may be added. */
  private static void assertHolds(JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.properties().forEach(field -> assertHolds(now.path(field.getKey()), field.getValue()));
    } else if (then.isArray()) {
      assertThat(now.size()).isEqualTo(then.size());
      IntStream.range(0, then.size()).forEach(at -> assertHolds(now.path(at), then.get(at)));
    } else {
      assertThat(now.toString()).isEqualTo(then.toString());
    }
  }
}
