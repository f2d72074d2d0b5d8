package org.longcoref.udf;

import java.util.Iterator;
import java.util.function.Function;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.longcoref.model.WordLimit;
import org.longcoref.resolve.Resolution;
import org.longcoref.tables.ClusterRows;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;
import org.slf4j.LoggerFactory;

/** Appends to each row the entities of its text. */
record ClustersColumn(Annotator annotator, int textColumn)
    implements MapPartitionsFunction<Row, Row> {
  static final DataType TYPE = DataTypes.createArrayType(ClusterRows.STRUCT, false);

  /** Stands in for a text that is not resolved, so that its row keeps its place. */
  private static final Document NOTHING = Splitter.split("", "");

  private record Item(Row row, Document document, boolean resolvable) {}

  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    return map(
        annotator.annotate(map(rows, this::item), Item::document, words -> {}),
        done -> append(done.item(), done.resolution()));
  }

  private Item item(Row row) {
    if (row.isNullAt(textColumn)) {
      return new Item(row, NOTHING, false);
    }
    Document document = Splitter.split("", row.getString(textColumn));
    if (document.wordCount() > WordLimit.MOST) {
      LoggerFactory.getLogger(CorefTransformer.class)
          .warn(
              "A text of {} words is past the limit of {}, so its clusters are null",
              document.wordCount(),
              WordLimit.MOST);
      return new Item(row, NOTHING, false);
    }
    return new Item(row, document, true);
  }

  private static Row append(Item item, Resolution resolution) {
    Object[] values = new Object[item.row.size() + 1];
    for (int column = 0; column < item.row.size(); column++) {
      values[column] = item.row.get(column);
    }
    if (item.resolvable) {
      values[item.row.size()] =
          resolution.clusters().stream()
              .map(one -> ClusterRows.toStruct(item.document, one))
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
