package org.longcoref.update;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.longcoref.run.AttemptFiles;
import org.longcoref.run.PartReader;
import org.longcoref.run.RunFiles;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;

/** The way to a run's parts from a task. */
record RunParts(Path root, Path attempts, Broadcast<SerializableConfiguration> hadoop)
    implements Serializable {
  static RunParts of(RunFolder folder, JavaSparkContext spark) {
    return new RunParts(
        folder.layout().root(),
        folder.attempts(),
        spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
  }

  /** Nothing, if the unit has no rows in that table. */
  void read(UnitReport unit, Table table, List<String> columns, PartReader.Rows rows)
      throws IOException {
    if (unit.files().containsKey(table)) {
      StructType schema =
          new StructType(
              columns.stream().map(name -> table.schema().apply(name)).toArray(StructField[]::new));
      PartReader.read(files(), RunFiles.partOf(root, table, unit.unit()), schema, rows);
    }
  }

  AttemptFiles newAttempt() throws IOException {
    return new AttemptFiles(files(), attempts);
  }

  private FileSystem files() throws IOException {
    return Folders.fileSystem(root, hadoop.value().value());
  }
}
