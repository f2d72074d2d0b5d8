package org.longcoref.run;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;

/** Reads a part back as the rows that {@link TableFile} takes, within a task. */
public final class PartReader {
  private PartReader() {}

  /** Takes a row. */
  public interface Rows {
    void accept(Row row) throws IOException;
  }

  /** The schema may have only some of the table's columns. */
  public static void read(FileSystem files, Path part, StructType schema, Rows rows)
      throws IOException {
    try (ParquetFileReader file =
        ParquetFileReader.open(
            Storage.parquet(part.toString(), files.getFileStatus(part).getLen(), files.getConf()),
            HadoopReadOptions.builder(files.getConf()).usePageChecksumVerification().build())) {
      MessageType stored = file.getFileMetaData().getSchema();
      MessageType wanted =
          new MessageType(
              stored.getName(),
              Stream.of(schema.fieldNames()).map(name -> stored.getType(name)).toList());
      file.setRequestedSchema(wanted);
      for (PageReadStore pages = file.readNextRowGroup();
          pages != null;
          pages = file.readNextRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(wanted, stored)
                .getRecordReader(pages, new GroupRecordConverter(wanted));
        for (long left = pages.getRowCount(); left > 0; left--) {
          rows.accept(rowOf(records.read(), schema));
        }
      }
    } catch (ParquetRuntimeException e) {
      Storage.rethrowFailureIn(e);
      throw new BadInputException(
          Storage.display(part.toString())
              + " is damaged. Restore it; or remove it, and repeat the command.",
          e);
    }
  }

  private static Row rowOf(Group group, StructType schema) {
    StructField[] fields = schema.fields();
    Object[] values = new Object[fields.length];
    for (int field = 0; field < fields.length; field++) {
      values[field] = valueOf(group, field, fields[field].dataType());
    }
    return new GenericRowWithSchema(values, schema);
  }

  private static @Nullable Object valueOf(Group group, int field, DataType type) {
    if (group.getFieldRepetitionCount(field) == 0) {
      return null;
    }
    if (type instanceof StructType struct) {
      return rowOf(group.getGroup(field, 0), struct);
    }
    if (type instanceof ArrayType array) {
      return entriesOf(group.getGroup(field, 0))
          .map(entry -> valueOf(entry, 0, array.elementType()))
          .toArray();
    }
    if (type instanceof MapType map) {
      Map<String, @Nullable Object> values = new LinkedHashMap<>();
      entriesOf(group.getGroup(field, 0))
          .forEach(entry -> values.put(entry.getString(0, 0), valueOf(entry, 1, map.valueType())));
      return values;
    }
    return switch (group.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
      case INT32 -> group.getInteger(field, 0);
      case INT64 -> group.getLong(field, 0);
      case FLOAT -> group.getFloat(field, 0);
      case BOOLEAN -> group.getBoolean(field, 0);
      default -> group.getString(field, 0);
    };
  }

  private static Stream<Group> entriesOf(Group collection) {
    return IntStream.range(0, collection.getFieldRepetitionCount(0))
        .mapToObj(at -> collection.getGroup(0, at));
  }
}
