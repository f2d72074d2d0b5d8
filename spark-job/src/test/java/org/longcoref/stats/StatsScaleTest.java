package org.longcoref.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;

/** Give -Dlongcoref.documents=1000000, or another multiple of 2,500, to try a larger run. */
@Tag("slow")
class StatsScaleTest {
  private static final int DOCUMENTS = Integer.getInteger("longcoref.documents", 10_000);
  private static final long LONG_ONES = DOCUMENTS / 2500;
  private static final long MENTIONS = 20 * (DOCUMENTS - LONG_ONES) + 1000 * LONG_ONES;

  private static Path run;

  @BeforeAll
  static void generate(@TempDir Path folder) throws IOException {
    run = GivenRuns.generated(folder, DOCUMENTS);
  }

  @Test
  void everyDocumentIsCountedButTheReportAndTheReplayStaySmall() throws IOException {
    Cli stats = Cli.run("stats", run, "--miss-percent", 0, "--by", "source");

    assertThat(stats.out())
        .contains(String.format(Locale.ROOT, " %,d", MENTIONS), "Suggested cache: dual:250+250")
        .doesNotContain("disagree");
    assertThat(Files.size(run.resolve("report.html"))).isLessThan(1_200_000);
    assertThat(stats.out())
        .contains(String.format(Locale.ROOT, "Of %,d groups the 20 largest", DOCUMENTS));
    assertThat(GivenRuns.lines(run, "top_entities")).hasSize(1000);
    assertThat(GivenRuns.lines(run, "replay", "sampled_documents")).containsOnly("2000");
  }

  /** Only the long documents miss, at each of their 600 later mentions. */
  @Test
  void aSmallSampleStillWeighsTheFewLongDocumentsRightly() {
    SparkSession spark = TestSpark.session().newSession();
    Table.CLUSTERS.read(spark, run.toString()).createOrReplaceTempView("clusters");
    Table.CACHE_STATS.read(spark, run.toString()).createOrReplaceTempView("cache_stats");
    long budget = MENTIONS / 20;

    Row lru = new ReplayStage(DOCUMENTS, budget).run(spark).where("cache = 'lru:10'").first();

    assertThat(lru.<Long>getAs("sampled_mentions")).isBetween(budget, budget + 999);
    assertThat(lru.<Double>getAs("estimated_miss_percent"))
        .isCloseTo(100.0 * 600 * LONG_ONES / MENTIONS, withinPercentage(15));
  }
}
