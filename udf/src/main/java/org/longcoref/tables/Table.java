package org.longcoref.tables;

import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The tables of a run. docs/output.md explains their columns. */
public enum Table {
  CLUSTERS,
  QUOTATIONS,
  SECTIONS,
  CACHE_STATS,
  DOCUMENTS,
  ERRORS;

  /** A glob. Other files in a table's folder are the user's. */
  public static final String PARTS = "part-*.parquet";

  /** The table's folder within a run's. */
  public String folderName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public StructType schema() {
    return switch (this) {
      case CLUSTERS -> ClusterRows.SCHEMA;
      case QUOTATIONS -> QuotationRows.SCHEMA;
      case SECTIONS -> SectionRows.SCHEMA;
      case CACHE_STATS -> CacheStatsRows.SCHEMA;
      case DOCUMENTS -> DocumentRows.SCHEMA;
      case ERRORS -> ErrorRows.SCHEMA;
    };
  }

  /** This table of the run in a folder, whose name is taken literally and never as a glob. */
  public Dataset<Row> read(SparkSession spark, String run) {
    return spark
        .read()
        .schema(schema())
        .option("__globPaths__", "false")
        .option("pathGlobFilter", PARTS)
        .option("parquet.page.verify-checksum.enabled", "true")
        .parquet(new Path(run, folderName()).toString());
  }
}
