package org.longcoref.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A table's columns, each declared once, with its type and the way to take it from a {@code T}. */
public final class Columns<T> {
  private final StructType schema;
  private final List<Function<T, ? extends @Nullable Object>> getters;

  Columns() {
    this(new StructType(), List.of());
  }

  private Columns(StructType schema, List<Function<T, ? extends @Nullable Object>> getters) {
    this.schema = schema;
    this.getters = getters;
  }

  Columns<T> add(String name, DataType type, Function<T, Object> getter) {
    return with(schema.add(name, type, false), getter);
  }

  /** A column that is added after a release must be read as if it were one of these. */
  Columns<T> addNullable(String name, DataType type, Function<T, @Nullable Object> getter) {
    return with(schema.add(name, type, true), getter);
  }

  /** The getter gives a Java array, since Scala's collections differ between versions of Spark. */
  Columns<T> addList(String name, DataType element, Function<T, Object> getter) {
    return add(name, DataTypes.createArrayType(element, false), getter);
  }

  Columns<T> addAll(Columns<T> more) {
    Columns<T> all = this;
    for (int column = 0; column < more.getters.size(); column++) {
      all = all.with(all.schema.add(more.schema.apply(column)), more.getters.get(column));
    }
    return all;
  }

  public StructType schema() {
    return schema;
  }

  public Row toRow(T source) {
    Object[] values = new Object[getters.size()];
    for (int column = 0; column < values.length; column++) {
      values[column] = getters.get(column).apply(source);
    }
    return new GenericRowWithSchema(values, schema);
  }

  /** A list of a row that Spark has read. */
  static <E> List<E> listOf(Row row, String name) {
    return row.getList(row.fieldIndex(name));
  }

  private Columns<T> with(StructType longer, Function<T, ? extends @Nullable Object> getter) {
    List<Function<T, ? extends @Nullable Object>> all = new ArrayList<>(getters);
    all.add(getter);
    return new Columns<>(longer, all);
  }
}
