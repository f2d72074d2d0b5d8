package org.longcoref.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.annotate.Runs;
import org.longcoref.cli.Cli;

class ComparisonTest {
  @TempDir Path folder;

  @Test
  void groupsAreComparedOverSeveralRuns() throws IOException {
    Path january = GivenRuns.small(folder.resolve("january"));
    Path february = folder.resolve("february");
    FileUtils.copyDirectory(january.toFile(), february.toFile());
    Path manifest = february.resolve("manifest.json");
    Files.writeString(manifest, Files.readString(manifest).replace("\"given\"", "\"other\""));
    Path report = folder.resolve("compared");

    Cli stats = Cli.run("stats", january, february, "--by", "Source", "--output", report);

    assertThat(stats.out())
        .as(stats.err())
        .contains(
            "different models",
            "given (c0ffee) for january; other (c0ffee) for february",
            "Read 12 documents");
    assertThat(
            GivenRuns.lines(
                report, "group_sizes", "value", "documents", "words", "estimated_misses"))
        .containsExactly(GivenRuns.MARKUP + " 2 2000 6", "wire 2 8 0", " 2 0 0");
    assertThat(GivenRuns.lines(report, "group_types"))
        .contains("wire person 2 6", GivenRuns.MARKUP + " place 24 24");
    assertThat(GivenRuns.lines(report, "group_names", "name", "documents", "mentions"))
        .containsExactly(GivenRuns.MARKUP + " 2 8", "Ann 2 6");
    assertThat(GivenRuns.lines(report, "group_genders")).contains("wire she 2 6 2 6");
    assertThat(january.resolve("report.html")).doesNotExist();

    assertThat(Cli.run("stats", january, february).err()).contains("Name one with --output");
    assertThat(Cli.run("stats", january, "--output", february).err()).contains("belongs to a run");
    assertThat(Cli.run("stats", january, january, "--output", report).err())
        .contains("named twice");
    assertThat(Cli.run("stats", january, "--by", "desk").err())
        .contains("has not kept a column \"desk\". It has kept source.");
  }

  @Test
  void withLabelsCachesAreComparedAsSimulateDoes() throws IOException {
    // Twelve entities take turns, and one of them comes between all others.
    List<String> lines = new ArrayList<>(List.of("#begin document (turns); part 0"));
    IntStream.range(0, 120)
        .forEach(
            word ->
                lines.add("turns 0 %d w (%d)".formatted(word, word % 2 == 0 ? 99 : word / 2 % 12)));
    Path labelled =
        Files.writeString(
            folder.resolve("a.conll"), String.join("\n", lines) + "\n\n#end document\n");
    Path run = folder.resolve("run");
    Runs.succeed(labelled, run, "--cache", "lfu:10");

    Cli stats = Cli.run("stats", run, "--miss-percent", "0.0001");

    assertThat(stats.out())
        .contains(
            "Suggested cache: dual:10+10, the smallest dual one tried whose miss ratio by the labels (0.00%) is within 0.0001%.",
            "found their entity in the cache and");
    assertThat(GivenRuns.lines(run, "replay", "cache", "gold_miss_percent"))
        .contains("lru:10 40.0", "lru:20 0.0");
    assertThat(Cli.run("simulate", labelled, "--cache", "lru:10").out()).contains("40.00");
  }
}
