package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.longcoref.outline.Section;
import org.longcoref.text.Document;

/** Rows of the sections table. */
public final class SectionRows {
  private record Part(Document document, Section section) {}

  private static final Columns<Part> COLUMNS =
      new Columns<Part>()
          .add("doc_id", StringType, of -> of.document.id())
          .add(
              "begin",
              IntegerType,
              of -> of.document.codePointOffset(of.document.begin(of.section.span().first())))
          .add(
              "end",
              IntegerType,
              of -> of.document.codePointOffset(of.document.end(of.section.span().last())))
          .add("kind", StringType, of -> of.section.kind().name().toLowerCase(Locale.ROOT))
          .addNullable("title", StringType, of -> of.section.title());

  static final StructType SCHEMA = COLUMNS.schema();

  private SectionRows() {}

  public static Row toRow(Document document, Section section) {
    return COLUMNS.toRow(new Part(document, section));
  }
}
