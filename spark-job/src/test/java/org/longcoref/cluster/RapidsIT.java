package org.longcoref.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.stats.GivenRuns;

/** The real plugin plans each query and says what it would leave on the CPU. It needs no GPU. */
@Tag("slow")
class RapidsIT {
  private static final String IN_MAVEN_REPOSITORY =
      ".m2/repository/com/nvidia/rapids-4-spark_2.12/25.04.0/rapids-4-spark_2.12-25.04.0.jar";
  private static final String REFUSAL = "cannot run on GPU";

  @TempDir private Path folder;

  @Test
  void everyOperatorOfEveryAggregateWouldRunOnTheGpu() throws Exception {
    List<Object> args = new ArrayList<>(List.of("--master", "local[2]", "--jars", plugin()));
    args.addAll(List.of("--properties-file", explainOnly(), SparkInstall.jar()));
    Path run = GivenRuns.small(folder.resolve("run"));
    args.addAll(List.of("stats", run, "--by", "source", "--verbose"));

    String log;
    try (SparkInstall.Running stats = SparkInstall.start(folder, Map.of(), "spark-submit", args)) {
      assertThat(stats.status()).as(stats.output()).isZero();
      log = stats.output();
    }

    int replay = log.indexOf("Replaying a sample");
    List<String> aggregates = log.substring(0, replay).lines().map(String::strip).toList();
    assertThat(aggregates).filteredOn(line -> line.contains(REFUSAL)).isEmpty();
    assertThat(aggregates)
        .filteredOn(line -> line.startsWith("*Exec <FileSourceScanExec> will run on GPU"))
        .hasSizeGreaterThan(10);
    // The replay is Java, and so shows that a refusal still reads as this test expects.
    assertThat(log.substring(replay)).containsPattern("MapPartitionsExec> " + REFUSAL);
    assertThat(run.resolve("report.html")).content().contains("Apache Software Foundation");
  }

  private static Path plugin() {
    String named = System.getenv("LONGCOREF_RAPIDS_JAR");
    Path jar =
        named != null
            ? Path.of(named)
            : Path.of(System.getProperty("user.home"), IN_MAVEN_REPOSITORY);
    Corpora.require(Files.exists(jar), jar + " is missing; see docs/statistics.md");
    return jar.toAbsolutePath();
  }

  /** The shipped settings, less the demand for a GPU. */
  private Path explainOnly() throws IOException {
    List<String> settings =
        new ArrayList<>(Files.readAllLines(Corpora.root().resolve("conf/rapids.properties")));
    settings.removeIf(line -> line.contains(".resource.gpu."));
    settings.add("spark.rapids.sql.mode=explainOnly");
    settings.add("spark.rapids.sql.explain=ALL");
    // In this mode the plugin cannot judge a plan that is revised as it runs, and refuses those
    // parts.
    settings.add("spark.sql.adaptive.enabled=false");
    settings.add("spark.sql.shuffle.partitions=2");
    settings.add("spark.rapids.skipGpuArchitectureCheck=true");
    return Files.write(folder.resolve("explain.properties"), settings);
  }
}
