package org.longcoref.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.longcoref.tables.Table;

/** The files of one attempt at a unit, under names that no other attempt has. */
public final class AttemptFiles {
  private final String name = UUID.randomUUID().toString();
  private final Map<Table, TableFile> open = new EnumMap<>(Table.class);
  private final FileSystem files;
  private final Path folder;

  public AttemptFiles(FileSystem files, Path folder) {
    this.files = files;
    this.folder = folder;
  }

  static Path path(Path folder, String attempt, Table table) {
    // Not ".parquet", so that no glob over the run's folder takes it for part of a table.
    return new Path(folder, attempt + "." + table.folderName());
  }

  public String name() {
    return name;
  }

  /** A table's file is made at its first row, so a table with none gets no file. */
  public void write(Table table, Row row) {
    try {
      TableFile file = open.get(table);
      if (file == null) {
        file = new TableFile(table, files, path(folder, name, table));
        open.put(table, file);
      }
      file.write(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Closes the files and gives their sizes. */
  public Map<Table, Long> finish() throws IOException {
    Map<Table, Long> sizes = new EnumMap<>(Table.class);
    for (Map.Entry<Table, TableFile> file : open.entrySet()) {
      file.getValue().close();
      sizes.put(file.getKey(), files.getFileStatus(path(folder, name, file.getKey())).getLen());
    }
    return sizes;
  }

  public void discard(Throwable cause) {
    open.forEach(
        (table, file) -> {
          try {
            try {
              file.abandon();
            } finally {
              files.delete(path(folder, name, table), false);
            }
          } catch (IOException | FSError e) {
            cause.addSuppressed(new IOException("Could not discard " + name, e));
          }
        });
  }
}
