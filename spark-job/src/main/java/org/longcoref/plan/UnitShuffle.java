package org.longcoref.plan;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Comparator;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaRDD;
import org.longcoref.corpus.InputRecord;
import scala.Tuple2;

/**
 * Brings each unit's records into the partition of its number, in input order. They travel as
 * arrays, because a cluster's serializer may be Kryo, which cannot write Java records.
 */
public final class UnitShuffle {
  private UnitShuffle() {}

  /** The partitions of units that are not wanted stay empty. */
  public static JavaRDD<InputRecord> of(JavaRDD<InputRecord> records, Plan plan, BitSet wanted) {
    int[] unitOfBucket = plan.unitOfBucket;
    return records
        .mapToPair(record -> pack(unitOfBucket[Records.bucket(record)], record))
        .filter(pair -> wanted.get((int) pair._1()[0]))
        .repartitionAndSortWithinPartitions(new ByUnit(plan.units.size()), new ByOrder())
        .map(UnitShuffle::unpack);
  }

  private static Tuple2<long[], String[]> pack(int unit, InputRecord record) {
    return new Tuple2<>(
        new long[] {unit, record.order(), record.words()},
        new String[] {
          record.id(),
          record.source(),
          record.text(),
          record.markup(),
          record.reason(),
          record.message()
        });
  }

  private static InputRecord unpack(Tuple2<long[], String[]> pair) {
    long[] key = pair._1();
    String[] parts = pair._2();
    return new InputRecord(
        key[1], parts[0], parts[1], (int) key[2], parts[2], parts[3], parts[4], parts[5], null);
  }

  private static final class ByUnit extends Partitioner {
    private static final long serialVersionUID = 1L;
    private final int units;

    ByUnit(int units) {
      this.units = units;
    }

    @Override
    public int numPartitions() {
      return units;
    }

    @Override
    public int getPartition(Object key) {
      return (int) ((long[]) key)[0];
    }
  }

  private static final class ByOrder implements Comparator<long[]>, Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public int compare(long[] one, long[] other) {
      return Long.compare(one[1], other[1]);
    }
  }
}
