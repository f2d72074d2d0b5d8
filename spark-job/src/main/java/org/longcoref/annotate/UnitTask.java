package org.longcoref.annotate;

import java.io.IOException;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.longcoref.corpus.InputRecord;
import org.longcoref.plan.Records;
import org.longcoref.run.AttemptFiles;
import org.longcoref.run.Manifest;
import org.longcoref.run.UnitReport;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;
import org.longcoref.text.Splitter;
import org.longcoref.udf.Annotator;

/**
 * What Spark runs for a unit. It writes only its own attempt's files, so a retried, speculative or
 * orphaned task can never touch the tables.
 *
 * @param commonFolder what an id leaves out of the source that qualifies it
 * @param deathsToBlame see {@link Suspects}
 */
record UnitTask(
    Annotator annotator,
    List<Table> tables,
    Path attempts,
    Path traces,
    String commonFolder,
    int deathsToBlame,
    Broadcast<SerializableConfiguration> hadoop,
    LongAccumulator progress)
    implements Serializable {
  /** Longer than a segment, so that it takes as much of a device as any document does. */
  private static final String HARMLESS = "Ada met her brother, and he thanked her. ".repeat(500);

  /** Gives the unit's report as JSON, which any of Spark's serializers can carry. */
  String run(Iterator<InputRecord> unit) throws IOException, InterruptedException {
    List<InputRecord> records = Records.stream(unit).toList();
    long digest = records.stream().mapToLong(Records::digest).sum();
    FileSystem storage = Folders.fileSystem(attempts, hadoop.value().value());
    try (Traces own = new Traces(storage, new Path(traces, HexFormat.of().toHexDigits(digest)))) {
      Suspects suspects =
          new Suspects(
              own,
              deathsToBlame,
              () ->
                  annotator
                      .loaded()
                      .resolve(
                          List.of(Splitter.split("", HARMLESS)), annotator.options(), words -> {}));
      while (true) {
        try {
          return Manifest.JSON.writeValueAsString(
              attempt(records, digest, suspects, new AttemptFiles(storage, attempts)));
        } catch (Suspects.TryAgain e) {
          progress.reset();
        }
      }
    }
  }

  private UnitReport attempt(
      List<InputRecord> records, long digest, Suspects suspects, AttemptFiles files)
      throws IOException, InterruptedException {
    try {
      return new UnitWork(this, suspects, files).run(records, digest);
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
