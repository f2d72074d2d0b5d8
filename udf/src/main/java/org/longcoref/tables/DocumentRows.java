package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.longcoref.text.Document;

/** Rows of the documents table. */
public final class DocumentRows {
  private record Placed(Document document, String source, long order) {
    int[] offsets(IntUnaryOperator ofWord) {
      return IntStream.range(0, document.wordCount())
          .map(ofWord)
          .map(document::codePointOffset)
          .toArray();
    }

    int[] sentenceStarts() {
      return IntStream.range(0, document.sentenceCount())
          .map(at -> document.sentence(at).first())
          .toArray();
    }
  }

  private static final Columns<Placed> COLUMNS =
      new Columns<Placed>()
          .add("doc_id", StringType, of -> of.document.id())
          .add("source", StringType, Placed::source)
          .add("input_order", LongType, Placed::order)
          .add("text", StringType, of -> of.document.text())
          .addList("word_begins", IntegerType, of -> of.offsets(of.document::begin))
          .addList("word_ends", IntegerType, of -> of.offsets(of.document::end))
          .addList("sentence_starts", IntegerType, Placed::sentenceStarts)
          .addList("speakers", StringType, of -> of.document.speakers().toArray());

  static final StructType SCHEMA = COLUMNS.schema();

  private DocumentRows() {}

  public static Row toRow(Document document, String source, long inputOrder) {
    return COLUMNS.toRow(new Placed(document, source, inputOrder));
  }

  public static Document toDocument(Row row) {
    String text = row.getAs("text");
    return new Document(
        row.getAs("doc_id"),
        text,
        charOffsets(text, Columns.listOf(row, "word_begins")),
        charOffsets(text, Columns.listOf(row, "word_ends")),
        Columns.<Integer>listOf(row, "sentence_starts").stream()
            .mapToInt(Integer::intValue)
            .toArray(),
        Columns.listOf(row, "speakers"));
  }

  private static int[] charOffsets(String text, List<Integer> codePoints) {
    int[] offsets = new int[codePoints.size()];
    int at = 0;
    int previous = 0;
    int word = 0;
    for (int codePoint : codePoints) {
      at = text.offsetByCodePoints(at, codePoint - previous);
      previous = codePoint;
      offsets[word++] = at;
    }
    return offsets;
  }
}
