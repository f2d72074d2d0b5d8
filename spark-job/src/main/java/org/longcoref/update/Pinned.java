package org.longcoref.update;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.Packed;
import scala.Tuple2;

/**
 * Records kept on the executors' disks, so that the input is read once, and cannot change between
 * passes.
 */
public final class Pinned implements AutoCloseable {
  private final JavaRDD<Tuple2<long[], String[]>> packed;

  public Pinned(JavaRDD<InputRecord> records) {
    packed = records.map(Packed::of).persist(StorageLevel.DISK_ONLY());
  }

  public JavaRDD<InputRecord> records() {
    return packed.map(Packed::open);
  }

  @Override
  public void close() {
    packed.unpersist(false);
  }
}
