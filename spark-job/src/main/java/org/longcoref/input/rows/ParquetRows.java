package org.longcoref.input.rows;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Slice;
import org.longcoref.input.Source;
import org.longcoref.input.Storage;

/** The row groups of a Parquet file whose middles lie in a slice. Other columns are not read. */
public final class ParquetRows implements Source<TableRow>, Closeable {
  private final ParquetFileReader file;
  private final MessageType wanted;
  private final ParquetValues values;
  private @Nullable RecordReader<Group> group;
  private long leftInGroup;
  private long number;

  public ParquetRows(
      Slice slice, long end, Fields fields, @Nullable String encoding, Configuration hadoop)
      throws IOException {
    values = new ParquetValues(encoding == null ? null : Charset.forName(encoding));
    file = open(slice, end, hadoop);
    try {
      MessageType schema = file.getFileMetaData().getSchema();
      fields.require(ParquetValues.names(schema));
      List<Type> columns =
          schema.getFields().stream().filter(column -> fields.needs(column.getName())).toList();
      wanted = new MessageType(schema.getName(), columns);
      file.setRequestedSchema(wanted);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    while (group == null || leftInGroup == 0) {
      PageReadStore pages = file.readNextRowGroup();
      if (pages == null) {
        return null;
      }
      number = pages.getRowIndexOffset().orElse(number);
      leftInGroup = pages.getRowCount();
      group =
          new ColumnIOFactory(file.getFileMetaData().getCreatedBy())
              .getColumnIO(wanted, file.getFileMetaData().getSchema())
              .getRecordReader(pages, new GroupRecordConverter(wanted));
    }
    leftInGroup--;
    number++;
    try {
      return TableRow.of(number, values.of(group.read()));
    } catch (Rejection e) {
      return TableRow.broken(number, e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static ParquetFileReader open(Slice slice, long end, Configuration hadoop)
      throws IOException {
    org.apache.parquet.io.InputFile stored =
        new org.apache.parquet.io.InputFile() {
          @Override
          public long getLength() {
            return slice.fileSize;
          }

          @Override
          public SeekableInputStream newStream() throws IOException {
            return Storage.open(slice.path, hadoop);
          }

          @Override
          public String toString() {
            return "it";
          }
        };
    try {
      return ParquetFileReader.open(
          stored, HadoopReadOptions.builder(hadoop).withRange(slice.start, end).build());
    } catch (RuntimeException e) {
      if (String.valueOf(e.getMessage()).contains("is not a Parquet file")) {
        throw new Rejection(
            Reason.DAMAGED_FILE,
            "is not Parquet, or was cut short. Copy it again, or give --format.");
      }
      throw e;
    }
  }
}
