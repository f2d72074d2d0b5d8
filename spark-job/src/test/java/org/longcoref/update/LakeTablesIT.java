package org.longcoref.update;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.annotate.Runs.annotate;
import static org.longcoref.annotate.Runs.succeed;

import io.delta.sql.DeltaSparkSessionExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.annotate.Runs;
import org.longcoref.cli.Cli;
import org.longcoref.run.Manifest;
import org.longcoref.tables.TestSpark;

/** Real tables, written by the real connectors. */
class LakeTablesIT {
  private static final String ROWS =
      """
      SELECT * FROM VALUES
        (1, 'post', 'Ida left. She was late.', 'en', DATE '2026-01-05'),
        (2, 'post', 'Omar won.', 'en', DATE '2026-01-05'),
        (1, 'wire', 'Nora came.', 'en', DATE '2026-01-06'),
        (2, 'wire', 'Zebulon hid.', 'en', DATE '2026-01-06'),
        (3, 'wire', 'Nora kam.', 'de', DATE '2026-01-06'),
        (4, 'wire', 'It was old.', 'en', DATE '2025-12-31') AS t(id, source, body, language, day)""";

  @TempDir static Path folder;
  private static SparkSession plain;
  private static SparkSession spark;

  @BeforeAll
  static void startSparkWithTheConnectors() {
    plain = TestSpark.session();
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    spark =
        SparkSession.builder()
            .withExtensions(new DeltaSparkSessionExtension())
            .config("spark.sql.extensions", DeltaSparkSessionExtension.class.getName())
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.databricks.delta.snapshotPartitions", "1")
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", folder.resolve("lake").toString())
            .getOrCreate();
  }

  @AfterAll
  static void goBack() {
    SparkSession.setActiveSession(plain);
    SparkSession.setDefaultSession(plain);
  }

  @Test
  void theManualsDailyJobFollowsADeltaTable() throws Exception {
    Path table = folder.resolve("articles");
    Path run = folder.resolve("annotated");
    spark.sql("CREATE TABLE delta.`" + table + "` USING delta PARTITIONED BY (day) AS " + ROWS);
    List<List<String>> commands = dailyJob();
    Cli first = Cli.run(commands.get(0).toArray());
    assertThat(first.status()).as(first.err()).isZero();
    assertThat(texts(run)).hasSize(4);

    change("delta.`" + table + "`");
    for (List<String> command : commands) {
      Cli result = Cli.run(command.toArray());
      assertThat(result.status()).as(result.err()).isZero();
    }

    assertThat(texts(run))
        .containsExactly(
            "post/1|Ida left. She was late.", "post/2|Omar lost.", "wire/1|Nora came.");
    assertThat(Runs.manifest(run).update()).isEqualTo(new Manifest.Update(0, 1, 1));
    assertThat(Runs.manifest(run).inputs().table().snapshot()).isEqualTo("2");
    assertThat(run.resolve("report.html"))
        .content()
        .contains("\"value\":\"wire\"")
        .doesNotContain("Zebulon");
    assertThat(annotate(table.resolve("day=2026-01-05"), folder.resolve("part")).err())
        .contains("is a Delta table", "--where");
  }

  @Test
  @Tag("slow")
  void theLauncherFetchesTheConnector() throws Exception {
    Path table = folder.resolve("posts");
    Path run = folder.resolve("launched");
    spark.sql("CREATE TABLE delta.`" + table + "` USING delta AS " + ROWS);
    List<String> command =
        new ArrayList<>(
            Runs.arguments(
                table, run, "--text-column=body", "--id-column=source", "--id-column=id"));
    command.add(0, Corpora.root().resolve("scripts/longcoref").toAbsolutePath().toString());

    Process launcher = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(launcher.getInputStream().readAllBytes(), UTF_8);

    assertThat(launcher.waitFor()).as(said).isZero();
    assertThat(texts(run)).hasSize(6);
  }

  @Test
  void anIcebergTableGivesItsCurrentRowsByPathAndByName() {
    spark.sql(
        "CREATE TABLE lake.news.articles USING iceberg PARTITIONED BY (day) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read') AS "
            + ROWS);
    change("lake.news.articles");
    String snapshot =
        spark.sql("SELECT snapshot_id FROM lake.news.articles.refs").first().get(0).toString();
    Object[] flags = {
      "--text-column=body", "--id-column=source", "--id-column=id", "--where=id = 2"
    };

    for (Object input :
        List.of(folder.resolve("lake/news/articles"), "--table=lake.news.articles")) {
      Path run = folder.resolve(input instanceof Path ? "by-path" : "by-name");
      succeed(input, run, flags);
      assertThat(texts(run)).containsExactly("post/2|Omar lost.");
      assertThat(Runs.manifest(run).inputs().table().snapshot()).isEqualTo(snapshot);
    }
  }

  @Test
  void anyViewIsATableAndTheOrderOfItsRowsIsNoChange() {
    Path run = folder.resolve("view");
    spark.sql(ROWS).drop("id").createOrReplaceTempView("posts");
    succeed("--table=posts", run, "--text-column=body");
    spark.sql(ROWS).drop("id").orderBy("body").repartition(3).createOrReplaceTempView("posts");

    assertThat(succeed("--table=posts", run, "--text-column=body", "--update").out())
        .contains("0 added, 0 changed, 0 removed", "6 documents");
    assertThat(annotate("--table=posts", run).err())
        .contains("posts has no column \"text\". Its columns are: source, body, language, day.");
    assertThat(annotate("--table=nowhere", run).err())
        .contains("The table nowhere cannot be read")
        .hasLineCount(1);
  }

  private static void change(String table) {
    spark.sql("DELETE FROM " + table + " WHERE body LIKE 'Zebulon%'");
    spark.sql("UPDATE " + table + " SET body = 'Omar lost.' WHERE body = 'Omar won.'");
  }

  private static List<String> texts(Path run) {
    return Runs.query(run, "select doc_id, text from documents order by 1");
  }

  /** The page's commands as the shell splits them, in this test's folder and with a tiny model. */
  private static List<List<String>> dailyJob() throws IOException {
    String script =
        StringUtils.substringBetween(
            Files.readString(Corpora.root().resolve("docs/updating.md")), "```sh\n", "```");
    Process shell =
        new ProcessBuilder(
                "bash", "-c", "scripts/longcoref() { printf '%s\\t' \"$@\"; echo; }\n" + script)
            .start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8)
        .lines()
        .map(line -> line.startsWith("annotate") ? line + "--model\t" + Runs.MODEL : line)
        .map(
            line ->
                Stream.of(line.split("\t", 0))
                    .map(
                        word ->
                            word.matches("articles|annotated")
                                ? folder.resolve(word).toString()
                                : word)
                    .toList())
        .toList();
  }
}
