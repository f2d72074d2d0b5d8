package org.longcoref.run;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows in Parquet's standard layout, for the types that the tables use. Spark's counterpart
 * is internal to it, and starts the SQL engine, which costs a short run seconds.
 */
final class RowWriteSupport extends WriteSupport<Row> {
  private static final String LIST = "list";
  private static final String ELEMENT = "element";

  private static final String KEY_VALUE = "key_value";
  private static final StructType ENTRY =
      new StructType().add("key", DataTypes.StringType, false).add("value", DataTypes.StringType);

  private final StructType schema;
  private @Nullable RecordConsumer consumer;

  RowWriteSupport(StructType schema) {
    this.schema = schema;
  }

  @Override
  public WriteContext init(Configuration settings) {
    return new WriteContext(new MessageType("longcoref", fields(schema)), Map.of());
  }

  @Override
  public void prepareForWrite(RecordConsumer out) {
    consumer = out;
  }

  @Override
  public void write(Row row) {
    RecordConsumer out = Objects.requireNonNull(consumer);
    out.startMessage();
    writeFields(out, schema, row);
    out.endMessage();
  }

  private static List<Type> fields(StructType struct) {
    return Arrays.stream(struct.fields())
        .map(
            field ->
                type(
                    field.name(),
                    field.dataType(),
                    field.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED))
        .toList();
  }

  private static Type type(String name, DataType type, Repetition repetition) {
    if (type instanceof StructType struct) {
      return Types.buildGroup(repetition)
          .addFields(fields(struct).toArray(Type[]::new))
          .named(name);
    }
    if (type instanceof ArrayType array) {
      return Types.list(repetition)
          .element(type(ELEMENT, array.elementType(), Repetition.REQUIRED))
          .named(name);
    }
    if (type instanceof MapType map) {
      return Types.map(repetition)
          .key(type("key", map.keyType(), Repetition.REQUIRED))
          .value(type("value", map.valueType(), Repetition.OPTIONAL))
          .named(name);
    }
    PrimitiveTypeName primitive =
        switch (type.typeName()) {
          case "string" -> PrimitiveTypeName.BINARY;
          case "integer" -> PrimitiveTypeName.INT32;
          case "long" -> PrimitiveTypeName.INT64;
          case "float" -> PrimitiveTypeName.FLOAT;
          case "boolean" -> PrimitiveTypeName.BOOLEAN;
          default -> throw new IllegalArgumentException("No Parquet type for " + type);
        };
    return Types.primitive(primitive, repetition)
        .as(primitive == PrimitiveTypeName.BINARY ? LogicalTypeAnnotation.stringType() : null)
        .named(name);
  }

  private static void writeFields(RecordConsumer out, StructType struct, Row row) {
    StructField[] fields = struct.fields();
    for (int index = 0; index < fields.length; index++) {
      Object value = row.get(index);
      if (value != null) {
        out.startField(fields[index].name(), index);
        writeValue(out, fields[index].dataType(), value);
        out.endField(fields[index].name(), index);
      } else if (!fields[index].nullable()) {
        // Parquet would not notice, and would write a file that cannot be read.
        throw new IllegalArgumentException(fields[index].name() + " may not be null");
      }
    }
  }

  private static void writeValue(RecordConsumer out, DataType type, Object value) {
    if (value instanceof Integer number) {
      out.addInteger(number);
    } else if (value instanceof String text) {
      out.addBinary(Binary.fromString(text));
    } else if (value instanceof Float number) {
      out.addFloat(number);
    } else if (value instanceof Long number) {
      out.addLong(number);
    } else if (value instanceof Boolean flag) {
      out.addBoolean(flag);
    } else if (type instanceof StructType struct) {
      out.startGroup();
      writeFields(out, struct, (Row) value);
      out.endGroup();
    } else if (type instanceof MapType) {
      writeMap(out, (Map<?, ?>) value);
    } else {
      writeList(out, ((ArrayType) type).elementType(), value);
    }
  }

  private static void writeMap(RecordConsumer out, Map<?, ?> strings) {
    out.startGroup();
    if (!strings.isEmpty()) {
      out.startField(KEY_VALUE, 0);
      strings.forEach((key, value) -> writeValue(out, ENTRY, RowFactory.create(key, value)));
      out.endField(KEY_VALUE, 0);
    }
    out.endGroup();
  }

  private static void writeList(RecordConsumer out, DataType type, Object array) {
    int length = Array.getLength(array);
    out.startGroup();
    if (length > 0) {
      out.startField(LIST, 0);
      for (int at = 0; at < length; at++) {
        out.startGroup();
        out.startField(ELEMENT, 0);
        writeValue(out, type, Array.get(array, at));
        out.endField(ELEMENT, 0);
        out.endGroup();
      }
      out.endField(LIST, 0);
    }
    out.endGroup();
  }
}
