package org.longcoref.tables;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.longcoref.text.Document;
import scala.collection.mutable.WrappedArray;

/** Rows of {@link Table#DOCUMENTS}. */
public final class DocumentRows {
  private DocumentRows() {}

  public static Row toRow(Document document, String source, long inputOrder) {
    return RowFactory.create(
        document.id(),
        source,
        inputOrder,
        document.text(),
        array(document.wordCount(), word -> document.codePointOffset(document.begin(word))),
        array(document.wordCount(), word -> document.codePointOffset(document.end(word))),
        array(document.sentenceCount(), sentence -> document.sentence(sentence).first()),
        WrappedArray.make(document.speakers().toArray()));
  }

  /** Reads a row, or a struct, that begins with the table's columns in the table's order. */
  public static Document toDocument(Row row) {
    String text = row.getString(3);
    return new Document(
        row.getString(0),
        text,
        charOffsets(text, row.getList(4)),
        charOffsets(text, row.getList(5)),
        row.<Integer>getList(6).stream().mapToInt(Integer::intValue).toArray(),
        row.getList(7));
  }

  private static Object array(int length, IntUnaryOperator element) {
    return WrappedArray.make(IntStream.range(0, length).map(element).toArray());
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
