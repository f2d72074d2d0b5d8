package org.longcoref.stats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.longcoref.cast.Identity;
import org.longcoref.mention.Form;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.speech.Quotation;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.QuotationRows;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import scala.collection.JavaConverters;

/** Runs whose clusters are given, so that their statistics can be worked out beforehand. */
public final class GivenRuns {
  static final String MARKUP = "</script><img src=x>{a|b} $1 {{data}}";
  static final String NOVEL = "<!--<script><b>novel</b>\u001b[2J";
  static final String LONG_ID = "x".repeat(100_000);

  private static final String MANIFEST =
      """
      {"format_version": 1, "writer": "longcoref", "complete": true, "model": {"name": "given", "checksum": "c0ffee"},
       "settings": {"cache": "dual:2+2", "recall": true, "precision": "fp32", "kept_columns": ["source"]}, "inputs": {},
       "tables": ["clusters", "quotations", "cache_stats", "errors"], "counts": {"documents": %d, "entities": %d, "errors": %d, "quotations": %d}, "work": {},
       "times": {"started": "2025-01-01T00:00:00Z", "words_per_second": 1234.4}}
      """;

  private GivenRuns() {}

  /** A novel of 1,000 words with three misses, a labelled note, a blank, and three rejections. */
  public static Path small(Path folder) throws IOException {
    List<Cluster> novel = new ArrayList<>();
    List<Mention> hero =
        List.of(
            mention(0, Kind.NAME, Outcome.NEW, null),
            mention(5, Kind.PRONOUN, Outcome.GLOBAL, null),
            mention(20, Kind.PRONOUN, Outcome.GLOBAL, null),
            mention(512, Kind.NAME, Outcome.RECALL, null));
    novel.add(new Cluster(0, Identity.named(MARKUP), "person", hero, List.of(300, 1000)));
    for (int id = 1; id <= 12; id++) {
      List<Mention> once = List.of(mention(30 + id, Kind.NOMINAL, Outcome.NEW, null));
      novel.add(
          new Cluster(
              id, Identity.named(id < 3 ? "Ann" : "place " + id), "place", once, List.of()));
    }
    List<Mention> returning =
        List.of(
            mention(900, Kind.NOMINAL, Outcome.NEW, 1),
            mention(908, Kind.PRONOUN, Outcome.LOCAL, null));
    novel.add(new Cluster(13, Identity.named("the guest"), "person", returning, List.of(950)));
    novel.add(
        new Cluster(
            14,
            Identity.named(null),
            "person",
            List.of(mention(990, Kind.PRONOUN, Outcome.NEW, 13)),
            List.of()));
    List<Mention> ann =
        List.of(
            mention(0, Kind.NAME, Outcome.NEW, null),
            mention(1, Kind.PRONOUN, Outcome.GLOBAL, null),
            mention(3, Kind.PRONOUN, Outcome.GLOBAL, null));

    List<Row> clusters = new ArrayList<>();
    Document text = document(NOVEL, 1000);
    novel.forEach(cluster -> clusters.add(ClusterRows.toRow(text, cluster)));
    clusters.add(
        ClusterRows.toRow(
            document("note", 4),
            new Cluster(
                0, new Identity("Ann", List.of(), Form.SHE, false), "person", ann, List.of())));
    return write(
        folder,
        clusters,
        List.of(
            RowFactory.create(
                NOVEL,
                "dual:2+2",
                1000,
                19,
                15,
                1,
                2,
                1,
                15,
                0,
                3,
                1,
                3,
                null,
                null,
                false,
                null,
                null,
                source(MARKUP)),
            RowFactory.create(
                "note",
                "dual:2+2",
                4,
                3,
                1,
                0,
                2,
                0,
                1,
                0,
                0,
                0,
                0,
                4,
                1,
                true,
                null,
                null,
                source("wire")),
            RowFactory.create(
                "blank", "dual:2+2", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, null, null, false)),
        List.of(
            RowFactory.create("b", "in", "broken_row", "m"),
            RowFactory.create("a", "in", "broken_row", "m"),
            RowFactory.create(LONG_ID, "in", "binary", "m")),
        List.of(
            QuotationRows.toRow(
                document("note", 4), new Quotation(new Span(1, 3), 0, 0, null, 1))));
  }

  /** The first release counted the misses of a document's labels, and did not store the labels. */
  static Path labelledByTheFirstRelease(Path folder) throws IOException {
    Cluster ann =
        new Cluster(
            0,
            Identity.named("Ann"),
            "person",
            List.of(mention(0, Kind.NAME, Outcome.NEW, null)),
            List.of());
    return write(
        folder,
        List.of(ClusterRows.toRow(document("note", 4), ann)),
        List.of(
            RowFactory.create("note", "dual:2+2", 4, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 4, 1, false)),
        List.of(),
        List.of());
  }

  private static Object source(String value) {
    return JavaConverters.mapAsScalaMap(Map.of("source", value));
  }

  static Path empty(Path folder) throws IOException {
    return write(folder, List.of(), List.of(), List.of(), List.of());
  }

  /**
   * Documents of 8 entities, but for every 2,500th, which has 400. Entity n has 1 + n % 4 mentions,
   * and the entities take turns, so that a cache of fewer slots than entities misses.
   */
  static Path generated(Path folder, int count) throws IOException {
    Dataset<Row> documents =
        TestSpark.session()
            .range(count)
            .selectExpr(
                "concat('doc-', md5(string(id))) AS doc_id",
                "id",
                "if(id % 2500 = 0, 400, 8) AS n");
    Dataset<Row> clusters =
        documents
            .selectExpr("*", "explode(sequence(0, n - 1)) AS cluster_id")
            .selectExpr(
                "doc_id",
                "cluster_id",
                "concat('Name ', pmod(hash(id, cluster_id), 2000000)) AS name",
                "string(null) AS type",
                "1 + cluster_id % 4 AS mention_count",
                "cluster_id % 4 * n AS spread",
                "array(cluster_id + 4) AS evicted_at",
                """
                transform(sequence(0, cluster_id % 4), k -> named_struct(
                  'begin', 0, 'end', 1, 'text', 'w', 'first_word', k * n + cluster_id,
                  'last_word', k * n + cluster_id, 'kind', 'name', 'score', 1F, 'link_score', 1F,
                  'outcome', elt(k + 1, 'new', 'local', 'global', 'recall'),
                  'missed_cluster_id', int(null))) AS mentions""");
    Dataset<Row> stats =
        documents.selectExpr(
            "doc_id",
            "'dual:2+2' AS cache",
            "4 * n AS words",
            "int(2.5 * n) AS mentions",
            "n AS entities",
            "int(0.75 * n) AS local_hits",
            "int(0.5 * n) AS global_hits",
            "int(0.25 * n) AS recalls",
            "n AS new_entities",
            "0 AS dropped",
            "n AS evictions",
            "0 AS promotions",
            "int(0.25 * n) AS estimated_misses",
            "false AS not_english",
            "map('source', doc_id) AS metadata");
    return write(
        folder,
        Map.of(
            Table.CLUSTERS,
            clusters,
            Table.CACHE_STATS,
            stats,
            Table.ERRORS,
            table(Table.ERRORS, List.of()),
            Table.QUOTATIONS,
            table(Table.QUOTATIONS, List.of())),
        count);
  }

  /** One of the tables that stats wrote, as a line for each row. */
  static List<String> lines(Path run, String table, String... columns) {
    return TestSpark.session()
        .read()
        .option("__globPaths__", "false")
        .parquet(run.resolve("stats").resolve(table).toString())
        .selectExpr(columns.length == 0 ? new String[] {"*"} : columns)
        .collectAsList()
        .stream()
        .map(row -> row.mkString(" "))
        .toList();
  }

  private static Path write(
      Path folder, List<Row> clusters, List<Row> stats, List<Row> errors, List<Row> quotations)
      throws IOException {
    return write(
        folder,
        Map.of(
            Table.CLUSTERS,
            table(Table.CLUSTERS, clusters),
            Table.CACHE_STATS,
            table(Table.CACHE_STATS, stats),
            Table.ERRORS,
            table(Table.ERRORS, errors),
            Table.QUOTATIONS,
            table(Table.QUOTATIONS, quotations)),
        stats.size());
  }

  private static Path write(Path folder, Map<Table, Dataset<Row>> tables, int documents)
      throws IOException {
    tables.forEach(
        (table, rows) -> rows.write().parquet(folder.resolve(table.folderName()).toString()));
    Files.writeString(
        folder.resolve("manifest.json"),
        MANIFEST.formatted(
            documents,
            tables.get(Table.CLUSTERS).count(),
            tables.get(Table.ERRORS).count(),
            tables.get(Table.QUOTATIONS).count()));
    return folder;
  }

  private static Dataset<Row> table(Table table, List<Row> rows) {
    // The later columns are null, as in a run of the first release.
    return TestSpark.session()
        .createDataFrame(
            rows.stream()
                .map(
                    row ->
                        RowFactory.create(
                            IntStream.range(0, table.schema().size())
                                .mapToObj(column -> column < row.size() ? row.get(column) : null)
                                .toArray()))
                .toList(),
            table.schema());
  }

  private static Document document(String id, int words) {
    return Document.ofSentences(id, List.of(Collections.nCopies(words, "w")), List.of());
  }

  private static Mention mention(int word, Kind kind, Outcome outcome, Integer missed) {
    return new Mention(new Span(word, word), kind, 1, null, outcome, missed, null);
  }
}
