package org.longcoref.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.cli.Cli;
import org.longcoref.released.Release;
import org.longcoref.storage.TroubledFileSystem;

class StatsTest {
  private static Path run;
  private static Cli stats;

  @BeforeAll
  static void runStatsOverEarlierResults(@TempDir Path folder) throws IOException {
    run = GivenRuns.small(folder.resolve("a [run] 100%"));
    FileUtils.copyDirectory(
        Release.FOLDER.resolve("output/stats").toFile(), run.resolve("stats").toFile());
    Files.writeString(run.resolve("stats/notes.md"), "mine");
    Files.writeString(run.resolve("report.html"), "<title>longcoref report</title>");
    stats = Cli.run("stats", run);
    assertThat(stats.status()).as(stats.err()).isZero();
  }

  @Test
  void theSummarySaysWhatIsInTheCorpusAndWhichCacheItNeeds() {
    assertThat(stats.out().replaceAll(" +", " ").lines())
        .containsSubsequence(
            "Documents 3",
            "Words 1,004",
            "Mentions 22",
            "Entities 16",
            "Rejected documents 3",
            "Words a second 1,234",
            "Ann, in note 3",
            "Read 6 documents: 3 annotated and 3 rejected (2 broken_row, 1 binary).",
            "Documents with no words: 1 (blank).",
            "Documents that do not look like English: 1 (note).",
            "Under dual:2+2, 4.5% of mentions found their entity in L, 18.2% in G and 4.5% by recall; 72.7% began a new one.",
            "Estimated misses: 3, or 13.64% of 22 mentions.",
            "Gold misses, by the input's labels: 1, or 25.00% of 4 gold mentions.",
            // 6% of 16 entities is 0.96 of the first, which has one of the three misses.
            "The estimated misses come from 18.8% of the entities; the most mentioned 6% cause 32% of them.",
            "Suggested cache: dual:5+5, the smallest dual one tried whose estimated miss ratio (0.00%) is within 0.5%.",
            "Report: " + run.resolve("report.html"));
    assertThat(stats.out()).doesNotContain("\u001b");
  }

  @Test
  void earlierResultsAreReplaced() {
    assertThat(lines("summary", "documents")).containsExactly("3");
    assertThat(run.resolve("stats/notes.md")).hasContent("mine");
    assertThat(run.resolve("report.html")).content().startsWith("<!doctype html>");
  }

  @Test
  void entitiesAreRankedOneByOneAndByName() {
    assertThat(lines("top_entities", "name", "mention_count", "spread", "evictions"))
        .hasSize(16)
        .startsWith(GivenRuns.MARKUP + " 4 512 2", "Ann 3 3 0", "the guest 2 8 1");
    assertThat(lines("top_names")).hasSize(13).startsWith("Ann 2 5");
    assertThat(lines("entity_types")).containsExactly("place 12 12", "person 4 10");
  }

  @Test
  void aMissIsChargedToTheEntityThatWasNotCached() {
    assertThat(lines("entity_frequency"))
        .containsExactly("1 13 13 1 1", "2 1 2 1 1", "3 1 3 0 0", "4 1 4 1 1");
    assertThat(lines("document_misses", "words", "estimated_misses", "gold_misses"))
        .containsExactly("1000 3 null", "4 0 1");
  }

  @Test
  void aPowerOfTwoBeginsItsOwnRange() {
    assertThat(lines("entity_spread")).containsExactly("0 13 13", "2 1 3", "8 1 2", "512 1 4");
    assertThat(lines("document_lengths", "min_words", "documents"))
        .containsExactly("0 1", "4 1", "512 1");
    assertThat(lines("outcomes"))
        .contains("pronoun 512 global 2", "name 512 recall 1", "nominal 0 new 12");
  }

  @Test
  void theTimelineHasMentionsAndEvictionsInEachHundredth() {
    assertThat(lines("timeline", "words", "rank", "string(hundredths)"))
        .hasSize(13)
        .startsWith("1000 1 [{0, 2, 0}, {2, 1, 0}, {30, 0, 1}, {51, 1, 0}, {99, 0, 1}]")
        .endsWith("4 1 [{0, 1, 0}, {25, 1, 0}, {75, 1, 0}]");
  }

  /** Unjoined, lru:10 would miss only the hero, and distance:100 would not miss word 990. */
  @Test
  void theReplayJoinsEachClusterToTheOneThatItMissed() {
    assertThat(
            lines(
                "replay",
                "cache",
                "int(round(estimated_miss_percent * 22 / 100))",
                "sampled_documents"))
        .contains(
            "lru:10 2 2", "lru:20 0 2", "optimal:10 0 2", "distance:100 2 2", "distance:250 1 2");
  }

  @Test
  void aLongIdIsWholeInTheTablesAndCutShortInTheReport() {
    assertThat(lines("error_reasons"))
        .containsExactly("broken_row 2 a", "binary 1 " + GivenRuns.LONG_ID);
    assertThat(run.resolve("report.html"))
        .content()
        .contains("x".repeat(200) + "…")
        .doesNotContain("x".repeat(201));
  }

  @Test
  void aRunWithNoRowsGetsEmptyTables(@TempDir Path folder) throws IOException {
    assertThat(Cli.run("stats", GivenRuns.empty(folder)).out())
        .contains("The run found no mentions.");
    assertThat(GivenRuns.lines(folder, "top_entities", "name")).isEmpty();
  }

  @Test
  void aWrongCallIsRefusedInASentence(@TempDir Path folder) throws IOException {
    assertRefused("has no manifest.json", "stats", folder);
    assertRefused("Give 0 to 100", "stats", run, "--miss-percent", "NaN");
    Files.copy(run.resolve("manifest.json"), folder.resolve("manifest.json"));
    assertRefused("clusters has no parts", "stats", folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"report.html", "stats/summary/mine.csv"})
  void aUsersFileInTheWayIsRefused(String name, @TempDir Path folder) throws IOException {
    Path copy = Release.copyOfOutput(folder);
    Files.writeString(copy.resolve(name), "mine");

    assertRefused(name + " is in the way", "stats", copy);
    assertThat(copy.resolve(name)).hasContent("mine");
  }

  @Test
  void aFullDiskLeavesTheEarlierStatistics() throws IOException {
    String report = Files.readString(run.resolve("report.html"));
    TroubledFileSystem.trouble =
        operation -> {
          if (operation.startsWith("write")) {
            throw new IOException("No space left on device");
          }
        };
    try {
      Cli failed = Cli.run("stats", TroubledFileSystem.uri(run));
      assertThat(failed.status()).isEqualTo(1);
      assertThat(failed.err()).endsWith("No space left on device.\n");
    } finally {
      TroubledFileSystem.trouble = TroubledFileSystem.NONE;
    }

    assertThat(run.resolve("report.html")).hasContent(report);
    assertThat(lines("summary", "documents")).containsExactly("3");
  }

  private static void assertRefused(String message, Object... args) {
    Cli refused = Cli.run(args);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message).hasLineCount(1);
  }

  private static List<String> lines(String table, String... columns) {
    return GivenRuns.lines(run, table, columns);
  }
}
