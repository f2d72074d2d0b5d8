package org.longcoref.corpus;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.InputFile;

/** Where a run's documents come from. */
public sealed interface Corpus permits FileCorpus, TableCorpus {
  /**
   * The state of a table that was read.
   *
   * @param format delta, iceberg, or whatever the catalog says
   * @param snapshot Delta's version or Iceberg's snapshot id; null if the table has none
   */
  record Version(String name, String format, @Nullable String snapshot) {}

  /**
   * A record for each document or rejection, in input order. Spark cannot serialise them; see
   * {@link Packed}.
   */
  JavaRDD<InputRecord> records(SparkSession spark);

  /** The same records, for a reader of only the first. */
  default JavaRDD<InputRecord> firstRecords(SparkSession spark) {
    return records(spark);
  }

  /** In input order: the inputs as given, and by name within each. */
  List<InputFile> files();

  List<Skipped> skipped();

  /** What the sources of all records begin with. */
  String commonFolder();

  /** If it is as before, so are the records. Null where only reading them can tell. */
  @Nullable String fingerprint();

  @Nullable Version version();
}
