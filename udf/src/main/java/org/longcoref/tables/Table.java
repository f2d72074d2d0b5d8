package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The tables of a run. docs/output.md explains their columns. */
public enum Table {
  CLUSTERS,
  CACHE_STATS,
  DOCUMENTS,
  ERRORS;

  private static final StructType MENTION =
      new StructType()
          .add("begin", IntegerType, false)
          .add("end", IntegerType, false)
          .add("text", StringType, false)
          .add("first_word", IntegerType, false)
          .add("last_word", IntegerType, false)
          .add("kind", StringType, false)
          .add("score", FloatType, false)
          .add("link_score", FloatType)
          .add("outcome", StringType, false)
          .add("missed_cluster_id", IntegerType);

  /** The table's folder within a run's. */
  public String folderName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public StructType schema() {
    return switch (this) {
      case CLUSTERS ->
          new StructType()
              .add("doc_id", StringType, false)
              .add("cluster_id", IntegerType, false)
              .add("name", StringType)
              .add("type", StringType)
              .add("mention_count", IntegerType, false)
              .add("spread", IntegerType, false)
              .add("evicted_at", createArrayType(IntegerType, false), false)
              .add("mentions", createArrayType(MENTION, false), false);
      case CACHE_STATS ->
          new StructType()
              .add("doc_id", StringType, false)
              .add("cache", StringType, false)
              .add("words", IntegerType, false)
              .add("mentions", IntegerType, false)
              .add("entities", IntegerType, false)
              .add("local_hits", IntegerType, false)
              .add("global_hits", IntegerType, false)
              .add("recalls", IntegerType, false)
              .add("new_entities", IntegerType, false)
              .add("dropped", IntegerType, false)
              .add("evictions", IntegerType, false)
              .add("promotions", IntegerType, false)
              .add("estimated_misses", IntegerType, false)
              .add("gold_mentions", IntegerType)
              .add("gold_misses", IntegerType)
              .add("not_english", BooleanType, false);
      case DOCUMENTS ->
          new StructType()
              .add("doc_id", StringType, false)
              .add("source", StringType, false)
              .add("input_order", LongType, false)
              .add("text", StringType, false)
              .add("word_begins", createArrayType(IntegerType, false), false)
              .add("word_ends", createArrayType(IntegerType, false), false)
              .add("sentence_starts", createArrayType(IntegerType, false), false)
              .add("speakers", createArrayType(StringType, false), false);
      case ERRORS ->
          new StructType()
              .add("doc_id", StringType, false)
              .add("source", StringType, false)
              .add("reason", StringType, false)
              .add("message", StringType, false);
    };
  }

  /** This table of the run in a folder, whose name is taken literally and never as a glob. */
  public Dataset<Row> read(SparkSession spark, String run) {
    return spark
        .read()
        .schema(schema())
        .option("__globPaths__", "false")
        .parquet(new Path(run, folderName()).toString());
  }
}
