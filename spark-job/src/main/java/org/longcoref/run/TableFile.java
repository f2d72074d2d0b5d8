package org.longcoref.run;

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
import org.longcoref.tables.Table;

/**
 * One Parquet file of a table. A DataFrame's writer would not do: it fills one table per pass, and
 * commits only when the whole job ends.
 */
public final class TableFile implements Closeable {
  private static final long ROW_GROUP_BYTES = 32 << 20;

  private final ParquetWriter<Row> writer;
  private final PositionOutputStream out;

  public TableFile(Table table, FileSystem files, Path path) throws IOException {
    out = HadoopStreams.wrap(files.create(path));
    writer =
        new Builder(new Opened(out), table)
            .withConf(new Configuration(false))
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .build();
  }

  public void write(Row row) throws IOException {
    writer.write(row);
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  /** Lets go of a file that will be deleted, without writing what is buffered. */
  void abandon() throws IOException {
    out.close();
  }

  private static final class Builder extends ParquetWriter.Builder<Row, Builder> {
    private final Table table;

    Builder(OutputFile file, Table table) {
      super(file);
      this.table = table;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Row> getWriteSupport(Configuration settings) {
      return new RowWriteSupport(table.schema());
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
