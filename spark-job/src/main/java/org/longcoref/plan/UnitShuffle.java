package org.longcoref.plan;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Comparator;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaRDD;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.Packed;
import scala.Tuple2;

/** Brings each unit's records into the partition of its number, in input order. */
public final class UnitShuffle {
  private UnitShuffle() {}

  /** The partitions of units that are not wanted stay empty. */
  public static JavaRDD<InputRecord> of(JavaRDD<InputRecord> records, Plan plan, BitSet wanted) {
    int[] unitOfBucket = plan.unitOfBucket;
    return records
        .mapToPair(
            record ->
                new Tuple2<>(
                    new long[] {unitOfBucket[Records.bucket(record)], record.order()},
                    Packed.of(record)))
        .filter(pair -> wanted.get((int) pair._1()[0]))
        .repartitionAndSortWithinPartitions(new ByUnit(plan.units.size()), new ByOrder())
        .map(pair -> Packed.open(pair._2()));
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
