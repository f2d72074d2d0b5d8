package org.longcoref.corpus;

import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;
import org.longcoref.message.Secrets;
import org.longcoref.udf.ScalaSeqs;

/** A table's rows at one snapshot, through Spark's connector for it. */
record SparkTable(Dataset<Row> rows, Corpus.Version version) {
  private static final String ICEBERG_PATHS = "spark.sql.catalog.default_iceberg";

  static SparkTable inCatalog(SparkSession spark, String name) {
    return explained(
        name,
        () -> {
          // This also proves the name to be a name, and no more SQL than that.
          Dataset<Row> rows = spark.table(name);
          String format =
              spark.sql("DESCRIBE TABLE EXTENDED " + name).collectAsList().stream()
                  .filter(row -> "Provider".equals(row.get(0)))
                  .map(row -> row.getString(1).toLowerCase(Locale.ROOT))
                  .reduce("view", (column, detail) -> detail);
          if (format.equals(LakeFormat.DELTA.shortName())) {
            String version = deltaVersion(spark, name);
            return new SparkTable(
                spark.read().option("versionAsOf", version).table(name),
                new Corpus.Version(name, format, version));
          }
          return new SparkTable(rows, new Corpus.Version(name, format, icebergSnapshot(rows)));
        });
  }

  static SparkTable atPath(SparkSession spark, LakeFormat format, String path) {
    String name = Secrets.hide(Storage.display(path));
    return explained(
        name,
        () -> {
          if (format == LakeFormat.DELTA) {
            String version = deltaVersion(spark, "delta.`" + path.replace("`", "``") + "`");
            return new SparkTable(
                spark.read().format("delta").option("versionAsOf", version).load(path),
                new Corpus.Version(name, format.shortName(), version));
          }
          // Iceberg would look for a Hive metastore, although a path needs none.
          if (!spark.conf().contains(ICEBERG_PATHS)) {
            spark.conf().set(ICEBERG_PATHS, "org.apache.iceberg.spark.SparkCatalog");
            spark.conf().set(ICEBERG_PATHS + ".type", "hadoop");
            spark.conf().set(ICEBERG_PATHS + ".warehouse", path);
            spark.conf().set(ICEBERG_PATHS + ".cache-enabled", "false");
          }
          Dataset<Row> rows = spark.read().format("iceberg").load(path);
          return new SparkTable(
              rows, new Corpus.Version(name, format.shortName(), icebergSnapshot(rows)));
        });
  }

  private static String deltaVersion(SparkSession spark, String table) {
    return spark.sql("DESCRIBE HISTORY " + table + " LIMIT 1").first().getAs("version").toString();
  }

  /**
   * The table was loaded once, for these rows. Naming its snapshot would undo a later renaming of
   * columns.
   */
  private static @Nullable String icebergSnapshot(Dataset<Row> rows) {
    return ScalaSeqs.from(rows.queryExecution().analyzed(), "collectLeaves").get(0)
            instanceof DataSourceV2Relation relation
        ? relation.table().properties().get("current-snapshot-id")
        : null;
  }

  private static SparkTable explained(String name, Callable<SparkTable> opening) {
    try {
      return opening.call();
    } catch (AnalysisException e) {
      throw new BadInputException(
          "The table %s cannot be read: %s A table that a catalog keeps needs --table, and that catalog in Spark's settings."
              .formatted(name, e.getSimpleMessage().strip().lines().findFirst().orElse("")),
          e);
    } catch (Exception e) {
      return ExceptionUtils.rethrow(e);
    }
  }
}
