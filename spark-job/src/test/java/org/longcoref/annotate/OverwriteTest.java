package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.released.Release;
import org.longcoref.tables.TestSpark;

class OverwriteTest {
  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void copyARunWithItsStatistics() throws IOException {
    out = Release.copyOfOutput(folder);
  }

  @Test
  void anInputIsNeverAmongWhatIsReplaced() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("latest"), out);
    assertKeptAfter(out.resolve("documents"), "lies where the run in");
    assertKeptAfter(link.resolve("documents") + "/*.parquet", "lies where the run in");
    assertKeptAfter(link, "is both an input and the output");
  }

  @Test
  void aClustersSecondAttemptKeepsWhatItsFirstFinished() throws IOException {
    Path corpus = Runs.corpus(folder.resolve("in.jsonl"), 2);
    TestSpark.session();
    System.setProperty("spark.submit.deployMode", "cluster");
    try {
      assertThat(Runs.succeed(corpus, out, "--overwrite").out())
          .startsWith("Annotated 2 documents");
      assertThat(Runs.succeed(corpus, out, "--overwrite").err()).contains("is already complete");
    } finally {
      System.clearProperty("spark.submit.deployMode");
    }
    assertThat(Runs.succeed(corpus, out, "--overwrite").err())
        .doesNotContain("is already complete");
    assertThat(Runs.manifest(out).times().networkCalls()).isEqualTo(2);
    assertThat(Runs.manifest(out).times().batchFill()).isStrictlyBetween(0.0, 0.1);
  }

  @Test
  void aRunStaysUntilADocumentOfTheNextIsReady() throws IOException {
    assertKeptAfter(
        Files.writeString(folder.resolve("a.pdf"), "%PDF-1.4"), "No document can be annotated");

    // This one passes the survey.
    Map<String, Object> before = Runs.files(out);
    Cli run =
        Cli.run(
            "annotate",
            Files.writeString(folder.resolve("a.txt"), "~"),
            "--output",
            out,
            "--overwrite",
            "--model",
            Runs.modelThatFailsOnATilde(folder.resolve("model")));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("No document can be annotated (1 crashed)");
    assertThat(Runs.files(out)).isEqualTo(before);
  }

  @Test
  void ourStatisticsGoAndTheUsersFilesAmongThemStay() throws IOException {
    Files.writeString(out.resolve("report.html"), "<head><title>longcoref report</title>");
    Files.writeString(out.resolve("stats/summary/notes.md"), "mine");

    Runs.succeed(Files.writeString(folder.resolve("a.txt"), "Nora left."), out, "--overwrite");

    assertThat(Runs.files(out).keySet())
        .filteredOn(name -> name.matches("stats.*|report.*"))
        .containsExactly("stats/summary/notes.md");
  }

  private void assertKeptAfter(Object input, String message) throws IOException {
    Map<String, Object> before = Runs.files(out);
    Cli run = Runs.annotate(input, out, "--overwrite");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(Runs.files(out)).isEqualTo(before);
  }
}
