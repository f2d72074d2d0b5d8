package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.annotate.Runs.annotate;
import static org.longcoref.annotate.Runs.succeed;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.run.Manifest;

class SchedulerTest {
  @TempDir Path folder;
  private Path corpus;
  private Path out;

  @BeforeEach
  void write() throws IOException {
    corpus = Runs.corpus(folder.resolve("corpus.jsonl"), 8);
    out = folder.resolve("out");
  }

  @Test
  void aDryRunWritesNothingAndItsFiguresComeTrue() throws IOException {
    succeed(corpus, out);
    Map<String, Object> before = Runs.files(out);
    List<String> rows = new ArrayList<>(Files.readAllLines(corpus));
    rows.set(1, Runs.row("d1", "Omar left."));
    rows.set(2, Runs.row("new", "Ida came."));
    Files.write(corpus, rows);

    JsonNode planned =
        Manifest.JSON.readTree(succeed(corpus, out, "--update", "--dry-run", "--json").out());
    assertThat(Runs.files(out)).isEqualTo(before);
    List<JsonNode> events = new ArrayList<>();
    for (String line : succeed(corpus, out, "--update", "--json").out().lines().toList()) {
      events.add(Manifest.JSON.readTree(line));
    }

    JsonNode summary = events.remove(events.size() - 1);
    assertThat(planned.toString())
        .contains(
            "\"documents\":8",
            "{\"broken_row\":1,\"duplicate_id\":1}",
            "\"added\":1,\"changed\":1,\"removed\":1",
            "\"refusal\":null");
    assertThat(List.of("documents", "words", "rejected", "added", "changed", "removed"))
        .allSatisfy(field -> assertThat(summary.get(field)).isEqualTo(planned.get(field)));
    assertThat(summary.get("words_resolved")).isEqualTo(planned.get("words_to_resolve"));
    assertThat(planned.get("estimated_seconds").asDouble()).isPositive();
    assertThat(events)
        .isNotEmpty()
        .allMatch(event -> event.get("event").asText().equals("progress"));
  }

  @Test
  void aDryRunSaysWhatWouldBeRefused() throws IOException {
    Files.writeString(corpus, "");
    assertThat(succeed(corpus, out, "--dry-run").out())
        .contains("would be refused: The input holds no documents");
    assertThat(out).doesNotExist();
  }

  /** Reading shows the broken row. The duplicate shows only in its unit. */
  @Test
  void tooManyRejectionsFailTheRun() {
    Cli early = annotate(corpus, out, "--max-errors", 0);
    assertThat(early.status()).isEqualTo(2);
    assertThat(out).doesNotExist();

    assertThat(annotate(corpus, out, "--max-errors", "19.9%").err())
        .contains("--max-errors 19.9%: 2 of 10 documents");
    assertThat(out.resolve("_SUCCESS")).doesNotExist();

    succeed(corpus, out, "--max-errors", "0.2");
    assertThat(out.resolve("_SUCCESS")).exists();
    assertThat(Runs.manifest(out).times().words()).isZero();
    assertThat(annotate(corpus, out, "--max-errors", 1).status()).isEqualTo(2);
    assertThat(annotate(corpus, out, "--max-errors", "1.5").err())
        .contains("neither a number nor a share");
  }

  @Test
  void aDayWithNoDocumentsSucceedsOnlyIfAllowed() throws IOException {
    Path day = Files.createDirectory(folder.resolve("table")).resolve("month=1/day=5");
    assertThat(annotate(day, out).status()).isEqualTo(2);
    assertThat(annotate(folder.resolve("unmounted/day=5"), out, "--allow-empty").status())
        .isEqualTo(2);
    succeed(corpus, out);

    assertThat(succeed(day, out, "--allow-empty", "--overwrite").out())
        .startsWith("Annotated 0 documents");

    assertThat(Runs.contents(out)).isEmpty();
    assertThat(out.resolve("_SUCCESS")).exists();
    assertThat(Cli.run("export", out, "--to", "jsonl", "--output", "-").status()).isZero();
  }
}
