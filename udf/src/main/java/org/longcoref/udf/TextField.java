package org.longcoref.udf;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;

/**
 * A field of strings in a DataFrame's rows, at any depth. Within or below a list, it has several.
 *
 * @param path its place in each struct on the way
 */
record TextField(List<Integer> path) implements Serializable {
  /** A column whose own name has a dot comes before a nested field. */
  static TextField of(StructType schema, String name, String setter) {
    List<String> columns = List.of(schema.fieldNames());
    List<Integer> path = new ArrayList<>();
    DataType type = schema;
    for (String step : columns.contains(name) ? new String[] {name} : name.split("\\.", -1)) {
      List<String> names =
          elementOf(type) instanceof StructType struct ? List.of(struct.fieldNames()) : List.of();
      if (Collections.frequency(names, step) != 1) {
        throw new BadInputException(
            "The DataFrame needs one column \"%s\". Its columns are: %s. Name one with %s."
                .formatted(name, String.join(", ", namesIn(schema).toList()), setter));
      }
      path.add(names.indexOf(step));
      type = ((StructType) elementOf(type)).apply(step).dataType();
    }
    if (!elementOf(type).equals(DataTypes.StringType)) {
      throw new BadInputException(
          "The column \"%s\" holds %s, not strings. Cast it, or name another with %s."
              .formatted(name, type.simpleString(), setter));
    }
    return new TextField(path);
  }

  /** Null if the field, or a struct around it, is. A null within a list is an empty string. */
  @Nullable List<String> in(Row row) {
    return below(row, 0);
  }

  private @Nullable List<String> below(@Nullable Object value, int depth) {
    if (value instanceof Row row) {
      return below(row.get(path.get(depth)), depth + 1);
    }
    if (value instanceof scala.collection.Seq<?> list) {
      List<String> all = new ArrayList<>();
      for (var elements = list.iterator(); elements.hasNext(); ) {
        all.addAll(Objects.requireNonNullElse(below(elements.next(), depth), List.of("")));
      }
      return all;
    }
    return value == null ? null : List.of((String) value);
  }

  private static DataType elementOf(DataType type) {
    return type instanceof ArrayType array ? elementOf(array.elementType()) : type;
  }

  private static Stream<String> namesIn(StructType struct) {
    return Stream.of(struct.fields())
        .flatMap(
            field ->
                elementOf(field.dataType()) instanceof StructType inner
                    ? namesIn(inner).map(name -> field.name() + "." + name)
                    : Stream.of(field.name()));
  }
}
