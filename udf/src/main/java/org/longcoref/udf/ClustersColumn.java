package org.longcoref.udf;

import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.longcoref.model.CorefModel;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.Table;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;
import org.slf4j.LoggerFactory;
import scala.collection.mutable.WrappedArray;

/** Appends to each row the entities of its text. */
record ClustersColumn(Annotator annotator, int textColumn)
    implements MapPartitionsFunction<Row, Row> {
  private static final StructType TABLE = Table.CLUSTERS.schema();

  /** The table's rows less their first column, doc_id. */
  static final DataType TYPE =
      DataTypes.createArrayType(
          new StructType(Arrays.copyOfRange(TABLE.fields(), 1, TABLE.size())), false);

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
    if (document.wordCount() > CorefModel.MAX_WORDS) {
      LoggerFactory.getLogger(CorefTransformer.class)
          .warn(
              "A text of {} words is past the limit of {}, so its clusters are null",
              document.wordCount(),
              CorefModel.MAX_WORDS);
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
          WrappedArray.make(
              resolution.clusters().stream().map(one -> struct(item.document, one)).toArray());
    }
    return RowFactory.create(values);
  }

  private static Row struct(Document document, Cluster cluster) {
    Row whole = ClusterRows.toRow(document, cluster);
    return RowFactory.create(IntStream.range(1, whole.size()).mapToObj(whole::get).toArray());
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
