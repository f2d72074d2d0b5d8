package org.longcoref.job;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.longcoref.tables.Table;
import scala.Function1;

/**
 * One Parquet file of a table, in Spark's own encoding. A DataFrame's writer would not do: it fills
 * one table per pass, and commits only when the whole job ends.
 */
final class TableFile implements Closeable {
  private static final long ROW_GROUP_BYTES = 32 << 20;

  private final ParquetWriter<InternalRow> writer;
  private final Function1<Object, Object> toInternal;
  private final PositionOutputStream out;

  TableFile(Table table, FileSystem files, Path path) throws IOException {
    Configuration settings = new Configuration(false);
    ParquetWriteSupport.setSchema(table.schema(), settings);
    settings.set("spark.sql.parquet.writeLegacyFormat", "false");
    settings.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    settings.set("spark.sql.parquet.fieldId.write.enabled", "false");
    toInternal = CatalystTypeConverters.createToCatalystConverter(table.schema());
    out = HadoopStreams.wrap(files.create(path));
    writer =
        new Builder(new Opened(out))
            .withConf(settings)
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .build();
  }

  void write(Row row) throws IOException {
    writer.write((InternalRow) toInternal.apply(row));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  /** Lets go of a file that will be deleted, without writing what is buffered. */
  void abandon() throws IOException {
    out.close();
  }

  private static final class Builder extends ParquetWriter.Builder<InternalRow, Builder> {
    Builder(OutputFile file) {
      super(file);
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<InternalRow> getWriteSupport(Configuration settings) {
      return new ParquetWriteSupport();
    }
  }

  private record Opened(PositionOutputStream out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      return out;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return out;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
