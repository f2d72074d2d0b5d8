package org.longcoref.annotate;

import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.longcoref.corpus.InputRecord;
import org.longcoref.run.AttemptFiles;
import org.longcoref.run.Manifest;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;
import org.longcoref.udf.Annotator;

/**
 * What Spark runs for a unit. It writes only its own attempt's files, so a retried, speculative or
 * orphaned task can never touch the tables.
 */
record UnitTask(
    Annotator annotator,
    List<Table> tables,
    Path attempts,
    Broadcast<SerializableConfiguration> hadoop,
    LongAccumulator progress)
    implements Serializable {

  /** Gives the unit's report as JSON, which any of Spark's serializers can carry. */
  String run(Iterator<InputRecord> records) throws IOException {
    AttemptFiles files =
        new AttemptFiles(Folders.fileSystem(attempts, hadoop.value().value()), attempts);
    try {
      UnitWork work = new UnitWork(annotator, tables, files, progress::add);
      return Manifest.JSON.writeValueAsString(work.run(TaskContext.getPartitionId(), records));
    } catch (FSError e) {
      // Hadoop reports a full local disk as an Error, on which Spark would end the whole JVM.
      files.discard(e);
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (IOException | RuntimeException e) {
      files.discard(e);
      throw e;
    }
  }
}
