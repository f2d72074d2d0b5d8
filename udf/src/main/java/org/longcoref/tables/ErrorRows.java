package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.StringType;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Rows of the errors table. */
public final class ErrorRows {
  private record Rejected(String id, String source, String reason, String message) {}

  private static final Columns<Rejected> COLUMNS =
      new Columns<Rejected>()
          .add("doc_id", StringType, Rejected::id)
          .add("source", StringType, Rejected::source)
          .add("reason", StringType, Rejected::reason)
          .add("message", StringType, Rejected::message);

  static final StructType SCHEMA = COLUMNS.schema();

  private ErrorRows() {}

  public static Row toRow(String id, String source, String reason, String message) {
    return COLUMNS.toRow(new Rejected(id, source, reason, message));
  }
}
