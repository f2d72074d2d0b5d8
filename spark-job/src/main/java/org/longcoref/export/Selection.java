package org.longcoref.export;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.size;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.longcoref.BadInputException;
import org.longcoref.render.Annotated;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.run.Manifest;
import org.longcoref.speech.Quotation;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.DocumentRows;
import org.longcoref.tables.QuotationRows;
import org.longcoref.tables.Table;
import org.longcoref.text.Span;

/** The chosen documents of a run, each in one row with its clusters and quotations. */
final class Selection {
  private static final String ID = "doc_id";
  private static final String ORDER = "input_order";
  private static final String CLUSTERS = "clusters";
  private static final String QUOTATIONS = "quotations";
  private static final String STEM = "stem";

  private final SparkSession spark;
  private final String run;
  private final Manifest manifest;
  private final Set<String> ids;

  /** With no ids, every document is chosen. */
  Selection(SparkSession spark, String run, Manifest manifest, Set<String> ids) {
    this.manifest = manifest;
    this.spark = spark;
    this.run = run;
    this.ids = ids;
  }

  /** Rows that begin with the columns of the documents table, in input order. */
  Dataset<Row> rows(Layout layout) {
    if (!ids.isEmpty()) {
      requireEveryId();
    }
    Dataset<Row> documents = chosen(Table.DOCUMENTS);
    Dataset<Row> clusters =
        chosen(Table.CLUSTERS).groupBy(ID).agg(collect_list(struct("*")).as(CLUSTERS));
    Dataset<Row> quotations =
        chosen(Table.QUOTATIONS).groupBy(ID).agg(collect_list(struct("*")).as(QUOTATIONS));
    // Compressed sizes would let Spark broadcast whole books.
    Dataset<Row> rows =
        documents
            .join(clusters.hint("merge"), ID, "left")
            .join(quotations.hint("merge"), ID, "left");
    if (!manifest.settings().keptColumns().isEmpty()) {
      rows =
          rows.join(
              chosen(Table.CACHE_STATS).select(ID, CacheStatsRows.METADATA).hint("merge"), ID);
    }
    return (layout.isFolder() ? rows.join(stems(Table.DOCUMENTS.read(spark, run)), ID) : rows)
        .orderBy(ORDER);
  }

  long countWordless() {
    return chosen(Table.DOCUMENTS).filter(size(col("sentence_starts")).equalTo(0)).count();
  }

  long countNotEnglish() {
    return chosen(Table.CACHE_STATS).filter(col("not_english")).count();
  }

  static Annotated annotatedOf(Row row) {
    return new Annotated(
        DocumentRows.toDocument(row),
        listOf(row, CLUSTERS)
            .map(ClusterRows::toCluster)
            .sorted(Comparator.comparingInt(Cluster::id))
            .toList(),
        listOf(row, QUOTATIONS)
            .map(QuotationRows::toQuotation)
            .sorted(Comparator.comparing(Quotation::span, Span.OUTER_FIRST))
            .toList(),
        List.of(row.schema().fieldNames()).contains(CacheStatsRows.METADATA)
            ? new TreeMap<>(row.<String, String>getJavaMap(row.fieldIndex(CacheStatsRows.METADATA)))
            : Map.of());
  }

  private static Stream<Row> listOf(Row row, String name) {
    int column = row.fieldIndex(name);
    return row.isNullAt(column) ? Stream.empty() : row.<Row>getList(column).stream();
  }

  static long orderOf(Row row) {
    return row.getLong(row.fieldIndex(ORDER));
  }

  /** The document's file name less its extension, unique even where case is ignored. */
  static String stemOf(Row row) {
    return row.getString(row.fieldIndex(STEM));
  }

  /** Of all documents, so that one has the same file whichever are chosen. */
  private static Dataset<Row> stems(Dataset<Row> documents) {
    Column stem = udf((UDF1<String, String>) FileNames::stem, DataTypes.StringType).apply(col(ID));
    Column place = row_number().over(Window.partitionBy(lower(col(STEM))).orderBy(ORDER));
    return documents
        .select(col(ID), col(ORDER), stem.as(STEM))
        .select(
            col(ID),
            when(place.equalTo(1), col(STEM))
                .otherwise(concat(col(STEM), lit("~"), place))
                .as(STEM));
  }

  private Dataset<Row> chosen(Table table) {
    Dataset<Row> all = manifest.read(table, spark, run);
    return ids.isEmpty() ? all : all.filter(col(ID).isInCollection(ids));
  }

  private void requireEveryId() {
    Set<String> missing = new LinkedHashSet<>(ids);
    idsOf(chosen(Table.DOCUMENTS)).forEach(missing::remove);
    if (missing.isEmpty()) {
      return;
    }
    String id = missing.iterator().next();
    for (Row error : chosen(Table.ERRORS).filter(col(ID).equalTo(id)).takeAsList(1)) {
      throw new BadInputException(
          "\"%s\" was not annotated, so it cannot be exported: %s"
              .formatted(id, error.<String>getAs("message")));
    }
    List<String> some =
        idsOf(Table.DOCUMENTS.read(spark, run).select(ID, ORDER).orderBy(ORDER).limit(3));
    throw new BadInputException(
        "%s has no document \"%s\". Give --id a doc_id of its documents table%s."
            .formatted(run, id, some.isEmpty() ? "" : ", such as: " + String.join(", ", some)));
  }

  private static List<String> idsOf(Dataset<Row> rows) {
    return rows.select(ID).as(Encoders.STRING()).collectAsList();
  }
}
