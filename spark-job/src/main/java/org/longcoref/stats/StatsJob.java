package org.longcoref.stats;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.when;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.longcoref.BadInputException;
import org.longcoref.bytes.Resources;
import org.longcoref.run.RunFiles;
import org.longcoref.run.StatsFiles;
import org.longcoref.run.StatsTable;
import org.longcoref.storage.Draft;

/**
 * Writes stats/ and report.html for finished runs.
 *
 * <p>The aggregates are plain SQL, from scan to write, so that RAPIDS can take all of them. The
 * driver sees only the first rows of their results, with long text cut short.
 */
public final class StatsJob {

  private static final int QUERIES_AT_ONCE = 3;
  private static final int LONGEST_TEXT = 200;

  private final SparkSession spark;

  private final RunFiles layout;
  private final PrintWriter messages;

  public StatsJob(SparkSession spark, RunFiles destination, PrintWriter messages) {
    // A session of its own keeps these views and settings from the caller's.
    this.spark = spark.newSession();
    this.layout = destination;
    this.messages = messages;
    // Spark judges a table by its compressed size, and would pull whole ones through the driver.
    this.spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
  }

  /** Where the report is written. */
  public Path report() {
    return layout.report();
  }

  /**
   * Replaces any earlier statistics, once the new ones are whole.
   *
   * @param missPercent the miss ratio that the suggested cache must reach
   */
  public Statistics execute(Scope scope, double missPercent) throws IOException {
    scope.createViews(spark);
    if (scope.hasGroups()) {
      query("grouped").createOrReplaceTempView("grouped");
    }
    try (Draft draft = draft()) {
      Statistics statistics = new Statistics(scope, writeTables(scope, draft.path()), missPercent);
      try (OutputStream out = layout.files().create(new Path(draft.path(), report().getName()))) {
        out.write(Report.html(statistics).getBytes(StandardCharsets.UTF_8));
      }
      new StatsFiles(layout).replaceWith(draft.path());
      return statistics;
    }
  }

  private Draft draft() {
    try {
      return new Draft(
          layout.files(),
          layout.root(),
          spark.sparkContext().isLocal() ? Draft.Writers.THIS_USER : Draft.Writers.EXECUTORS);
    } catch (IOException e) {
      throw new BadInputException(
          "The statistics cannot be written in %s. Make it writable, or name an --output."
              .formatted(layout.name()),
          e);
    }
  }

  private Map<StatsTable, List<Row>> writeTables(Scope scope, Path folder) {
    messages.println(
        "Aggregating the tables of "
            + (scope.runs().size() == 1
                ? scope.runs().get(0).files().name()
                : scope.runs().size() + " runs"));
    Set<StatsTable> queried = EnumSet.complementOf(EnumSet.of(StatsTable.REPLAY));
    queried.removeIf(table -> table.isByGroup() && !scope.hasGroups());
    Map<StatsTable, StructType> schemas =
        inParallel(queried, table -> write(folder, table, query(table.folderName())));
    messages.println("Replaying a sample through other caches");
    schemas.put(
        StatsTable.REPLAY, write(folder, StatsTable.REPLAY, ReplayStage.DEFAULT.run(spark)));
    return inParallel(
        schemas.keySet(),
        table -> firstRows(folder, table, Objects.requireNonNull(schemas.get(table))));
  }

  private Dataset<Row> query(String name) {
    return spark.sql(Resources.text(StatsJob.class, name + ".sql"));
  }

  /** On all but huge runs, a query's time goes to planning it, which takes one core. */
  private static <T> Map<StatsTable, T> inParallel(
      Set<StatsTable> tables, Function<StatsTable, T> work) {
    ExecutorService threads = Executors.newFixedThreadPool(QUERIES_AT_ONCE);
    try {
      Map<StatsTable, CompletableFuture<T>> started = new EnumMap<>(StatsTable.class);
      tables.forEach(
          table ->
              started.put(table, CompletableFuture.supplyAsync(() -> work.apply(table), threads)));
      Map<StatsTable, T> results = new EnumMap<>(StatsTable.class);
      started.forEach((table, result) -> results.put(table, result.join()));
      return results;
    } finally {
      threads.shutdownNow();
    }
  }

  /** With a limit, Spark sorts without sampling, and writes one file. */
  private StructType write(Path folder, StatsTable table, Dataset<Row> rows) {
    rows.limit(StatsTable.MOST_ROWS).write().parquet(pathOf(folder, table));
    return rows.schema();
  }

  private List<Row> firstRows(Path folder, StatsTable table, StructType schema) {
    return spark
        .read()
        .schema(schema)
        .option("__globPaths__", "false")
        .parquet(pathOf(folder, table))
        .select(Arrays.stream(schema.fields()).map(StatsJob::shortened).toArray(Column[]::new))
        .takeAsList(table.rowsShown());
  }

  private static Column shortened(StructField field) {
    Column value = col(field.name());
    if (!field.dataType().equals(DataTypes.StringType)) {
      return value;
    }
    return when(length(value).gt(LONGEST_TEXT), concat(substring(value, 1, LONGEST_TEXT), lit("…")))
        .otherwise(value)
        .as(field.name());
  }

  private static String pathOf(Path folder, StatsTable table) {
    return new Path(folder, table.folderName()).toString();
  }
}
