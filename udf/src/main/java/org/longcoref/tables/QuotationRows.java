package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Rows of the quotations table. */
public final class QuotationRows {
  private record Said(Document document, Quotation quotation) {}

  private static final Columns<Said> QUOTATION =
      new Columns<Said>()
          .add(
              "begin",
              IntegerType,
              of -> of.document.codePointOffset(of.document.begin(of.quotation.span().first())))
          .add(
              "end",
              IntegerType,
              of -> of.document.codePointOffset(of.document.end(of.quotation.span().last())))
          .add("first_word", IntegerType, of -> of.quotation.span().first())
          .add("last_word", IntegerType, of -> of.quotation.span().last())
          .add("speech_id", IntegerType, of -> of.quotation.speech())
          .addNullable("speaker_cluster_id", IntegerType, of -> of.quotation.speaker())
          .addNullable("addressee_cluster_id", IntegerType, of -> of.quotation.addressee())
          .add("confidence", FloatType, of -> of.quotation.confidence());

  private static final Columns<Said> COLUMNS =
      new Columns<Said>().add("doc_id", StringType, of -> of.document.id()).addAll(QUOTATION);

  static final StructType SCHEMA = COLUMNS.schema();

  /** The table's columns less doc_id. */
  public static final StructType STRUCT = QUOTATION.schema();

  private QuotationRows() {}

  public static Row toRow(Document document, Quotation quotation) {
    return COLUMNS.toRow(new Said(document, quotation));
  }

  public static Row toStruct(Document document, Quotation quotation) {
    return QUOTATION.toRow(new Said(document, quotation));
  }

  public static Quotation toQuotation(Row row) {
    return new Quotation(
        new Span(row.<Integer>getAs("first_word"), row.<Integer>getAs("last_word")),
        row.<Integer>getAs("speech_id"),
        row.getAs("speaker_cluster_id"),
        row.getAs("addressee_cluster_id"),
        row.<Float>getAs("confidence"));
  }
}
