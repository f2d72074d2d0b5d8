package org.longcoref.udf;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.EditRows;
import org.longcoref.tables.QuotationRows;

/** The columns that the Transformer can add, in their order. */
enum Added {
  CLUSTERS,
  QUOTATIONS,
  RESOLVED,
  EDITS,
  ERROR;

  DataType type() {
    return switch (this) {
      case CLUSTERS -> DataTypes.createArrayType(ClusterRows.STRUCT, false);
      case QUOTATIONS -> DataTypes.createArrayType(QuotationRows.STRUCT, false);
      case EDITS -> DataTypes.createArrayType(EditRows.STRUCT, false);
      case RESOLVED, ERROR -> DataTypes.StringType;
    };
  }
}
