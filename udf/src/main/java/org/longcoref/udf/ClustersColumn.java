package org.longcoref.udf;

import java.util.Iterator;
import java.util.function.Function;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Terminal;
import org.longcoref.model.WordLimit;
import org.longcoref.resolve.Resolution;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.QuotationRows;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/**
 * Appends to each row the entities of its text and, where their columns are asked for, its
 * quotations and why it has neither.
 */
record ClustersColumn(
    Annotator annotator, int textColumn, boolean quotationsColumn, boolean errorColumn)
    implements MapPartitionsFunction<Row, Row> {
  static final DataType TYPE = DataTypes.createArrayType(ClusterRows.STRUCT, false);

  static final DataType QUOTATIONS_TYPE = DataTypes.createArrayType(QuotationRows.STRUCT, false);

  /** Stands in for a text that is not resolved, so that its row keeps its place. */
  private static final Document NOTHING = Splitter.split("", "");

  private record Item(Row row, Document document, boolean resolvable, @Nullable String error) {}

  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    return map(
        annotator.annotate(map(rows, this::item), Item::document, words -> {}),
        done -> append(done.item(), done.resolution()));
  }

  private Item item(Row row) {
    if (row.isNullAt(textColumn)) {
      return new Item(row, NOTHING, false, null);
    }
    Document document = Splitter.split("", row.getString(textColumn));
    String complaint = WordLimit.complaint(document.wordCount());
    if (complaint == null) {
      return new Item(row, document, true, null);
    }
    if (!errorColumn) {
      throw new BadInputException(
          "The text that begins \"%s\" %s Or set errorCol, to go on without it."
              .formatted(Terminal.shortened(document.text(new Span(0, 9)), 40), complaint));
    }
    return new Item(row, NOTHING, false, "The text " + complaint);
  }

  private Row append(Item item, Resolution resolution) {
    @Nullable Object[] values =
        new Object[item.row.size() + 1 + (quotationsColumn ? 1 : 0) + (errorColumn ? 1 : 0)];
    if (errorColumn) {
      values[values.length - 1] = item.error;
    }
    for (int column = 0; column < item.row.size(); column++) {
      values[column] = item.row.get(column);
    }
    if (item.resolvable) {
      values[item.row.size()] =
          resolution.clusters().stream()
              .map(one -> ClusterRows.toStruct(item.document, one))
              .toArray();
    }
    if (item.resolvable && quotationsColumn) {
      values[item.row.size() + 1] =
          resolution.quotations().stream()
              .map(one -> QuotationRows.toStruct(item.document, one))
              .toArray();
    }
    return RowFactory.create(values);
  }

  /** Lazily, which a stream's iterator does not promise. */
  private static <A, B> Iterator<B> map(Iterator<A> items, Function<A, B> change) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public B next() {
        return change.apply(items.next());
      }
    };
  }
}
