package org.longcoref.stats;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.substring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.rows.Fields;
import org.longcoref.message.Secrets;
import org.longcoref.run.Manifest;
import org.longcoref.run.Parts;
import org.longcoref.run.RunFiles;
import org.longcoref.storage.Folders;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.Table;

/** The runs that one report covers, and the kept column by which it compares their documents. */
public record Scope(List<Run> runs, @Nullable String column) {
  private static final int LONGEST_VALUE = 200;
  private static final List<Table> READ =
      List.of(Table.CLUSTERS, Table.QUOTATIONS, Table.CACHE_STATS, Table.ERRORS);

  /** A run, whose label tells it from the others and goes before its ids if there are any. */
  public record Run(RunFiles files, String label, Manifest manifest) {}

  /** Refuses a folder that is no whole run, or lacks the column. */
  public static Scope of(List<String> folders, @Nullable String column, Configuration hadoop)
      throws IOException {
    Map<String, RunFiles> byPlace = new LinkedHashMap<>();
    for (String folder : folders) {
      RunFiles run = new RunFiles(folder, hadoop);
      if (byPlace.put(Folders.real(run.files(), run.root()), run) != null) {
        throw new BadInputException(
            folder + " is named twice, and would count twice. Name each run once.");
      }
    }
    boolean namesDiffer =
        byPlace.values().stream().map(run -> run.root().getName()).distinct().count()
            == byPlace.size();
    List<Run> runs = new ArrayList<>();
    for (RunFiles run : byPlace.values()) {
      runs.add(
          new Run(
              run,
              namesDiffer ? run.root().getName() : Secrets.hide(run.name()),
              Parts.requireWhole(run)));
    }
    if (column != null) {
      runs.forEach(run -> keyOf(column, run));
    }
    return new Scope(runs, column);
  }

  boolean hasGroups() {
    return column != null || runs.size() > 1;
  }

  /** The different values that the runs have of something, each with the runs that have it. */
  Map<String, List<String>> runsBy(Function<Manifest, String> trait) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(
                run -> trait.apply(run.manifest),
                LinkedHashMap::new,
                Collectors.mapping(Run::label, Collectors.toList())));
  }

  /**
   * A view for each table, over all runs. That of cache_stats has a document's group as its
   * "value".
   */
  void createViews(SparkSession spark) {
    for (Table table : READ) {
      runs.stream()
          .map(run -> rowsOf(table, run, spark))
          .reduce(Dataset::union)
          .orElseThrow()
          .createOrReplaceTempView(table.folderName());
    }
  }

  private Dataset<Row> rowsOf(Table table, Run run, SparkSession spark) {
    Dataset<Row> rows = run.manifest.read(table, spark, run.files.name());
    if (runs.size() > 1) {
      rows = rows.withColumn("doc_id", concat(lit(run.label + "/"), col("doc_id")));
    }
    if (table != Table.CACHE_STATS) {
      return rows;
    }
    return rows.withColumn(
        "value",
        column == null
            ? lit(run.label)
            : coalesce(
                substring(
                    col(CacheStatsRows.METADATA).getItem(keyOf(column, run)), 1, LONGEST_VALUE),
                lit("")));
  }

  private static String keyOf(String column, Run run) {
    List<String> kept = run.manifest.settings().keptColumns();
    return kept.stream()
        .filter(name -> Fields.same(name, column))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "The run in %s has not kept a column \"%s\". It has kept %s. Repeat its annotate command with --update --keep-column %s."
                        .formatted(
                            run.files.name(),
                            column,
                            kept.isEmpty() ? "none" : String.join(", ", kept),
                            column)));
  }
}
