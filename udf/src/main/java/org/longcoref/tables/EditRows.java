package org.longcoref.tables;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.longcoref.rewrite.Edit;
import org.longcoref.text.Document;

/** Edits, as the Transformer gives them. */
public final class EditRows {
  private record Placed(Document document, Edit edit) {}

  private static final Columns<Placed> EDIT =
      new Columns<Placed>()
          .add("begin", DataTypes.IntegerType, of -> of.document.codePointOffset(of.edit.begin()))
          .add("end", DataTypes.IntegerType, of -> of.document.codePointOffset(of.edit.end()))
          .add("replacement", DataTypes.StringType, of -> of.edit.replacement())
          .add("cluster_id", DataTypes.IntegerType, of -> of.edit.clusterId())
          .addNullable("confidence", DataTypes.FloatType, of -> of.edit.confidence());

  public static final StructType STRUCT = EDIT.schema();

  private EditRows() {}

  public static Row toStruct(Document document, Edit edit) {
    return EDIT.toRow(new Placed(document, edit));
  }
}
