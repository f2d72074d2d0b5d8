package org.longcoref.input.rows;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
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
  private static final Set<CompressionCodecName> ABSENT_CODECS =
      Set.of(CompressionCodecName.BROTLI, CompressionCodecName.LZO);

  private final ParquetFileReader file;
  private final MessageType wanted;
  private final ParquetValues values;
  private @Nullable RecordReader<Group> group;
  private int nextGroup;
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
      requireCodecs();
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    while (leftInGroup == 0) {
      if (nextGroup == file.getRowGroups().size()) {
        return null;
      }
      BlockMetaData block = file.getRowGroups().get(nextGroup++);
      number = Math.max(number, block.getRowIndexOffset());
      leftInGroup = block.getRowCount();
      group = null;
    }
    leftInGroup--;
    number++;
    try {
      group = group != null ? group : openGroup(nextGroup - 1);
      return TableRow.of(number, values.of(group.read()));
    } catch (Rejection e) {
      return TableRow.broken(number, e);
    } catch (IOException | RuntimeException e) {
      Storage.rethrowFailureIn(e);
      Rejection damage =
          new Rejection(
              Reason.DAMAGED_FILE,
              "is damaged: %s. Rows %d to %d are not read."
                  .formatted(e.getMessage(), number, number + leftInGroup));
      leftInGroup = 0;
      return TableRow.broken(number, damage);
    }
  }

  private RecordReader<Group> openGroup(int index) throws IOException {
    return new ColumnIOFactory(file.getFileMetaData().getCreatedBy())
        .getColumnIO(wanted, file.getFileMetaData().getSchema())
        .getRecordReader(file.readRowGroup(index), new GroupRecordConverter(wanted));
  }

  private void requireCodecs() throws Rejection {
    for (BlockMetaData block : file.getRowGroups()) {
      for (ColumnChunkMetaData column : block.getColumns()) {
        if (ABSENT_CODECS.contains(column.getCodec())
            && wanted.containsPath(column.getPath().toArray())) {
          throw new Rejection(
              Reason.UNSUPPORTED_FORMAT,
              "is compressed with %s, which is not read. Save it with Snappy, Zstandard, gzip or LZ4."
                  .formatted(column.getCodec()));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static ParquetFileReader open(Slice slice, long end, Configuration hadoop)
      throws IOException {

    try {
      return ParquetFileReader.open(
          Storage.parquet(slice.path, slice.fileSize, hadoop),
          HadoopReadOptions.builder(hadoop)
              .usePageChecksumVerification()
              .withRange(slice.start, end)
              .build());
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
