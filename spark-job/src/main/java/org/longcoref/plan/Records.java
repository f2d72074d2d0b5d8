package org.longcoref.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Iterator;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.Corpus;
import org.longcoref.corpus.InputRecord;
import org.longcoref.model.WordLimit;
import scala.Function1;

/** The records that a run takes from its corpus, and what it needs to know of each. */
public final class Records {
  /** Enough that few books share one, and that a hundred billion words still make fair units. */
  static final int BUCKETS = 1 << 18;

  private Records() {}

  public static JavaRDD<InputRecord> of(Corpus corpus, @Nullable Long limit, SparkSession spark) {
    JavaRDD<InputRecord> all =
        (limit == null ? corpus.records(spark) : corpus.firstRecords(spark)).map(Records::screened);
    return limit == null ? all : first(all, limit);
  }

  /** Records with one id fall into one bucket, and so meet in one unit. */
  static int bucket(InputRecord record) {
    return (int) (hash(record.id()) & (BUCKETS - 1));
  }

  public static int weight(InputRecord record) {
    return Math.max(1, record.words());
  }

  /** Summed over any set of records, this tells whether the set has changed. */
  public static long digest(InputRecord record) {
    long digest =
        mix(
            record.order(),
            record.id(),
            record.source(),
            record.text(),
            record.markup(),
            record.reason());
    return record.columns() == null || record.columns().equals("{}")
        ? digest
        : mix(digest, record.columns());
  }

  private static long mix(long seed, @Nullable String... parts) {
    long digest = seed;
    for (String part : parts) {
      digest = Long.rotateLeft(digest * 0x9E3779B97F4A7C15L, 29) ^ hash(part);
    }
    return digest;
  }

  /** Equal for records that are one document, wherever each was found. */
  public static long identity(InputRecord record) {
    return mix(0, record.id(), record.text(), record.markup());
  }

  static int bucketWithinFile(InputRecord record, int file) {
    return (int) (hash(file + " " + record.id()) & (BUCKETS - 1));
  }

  public static InputRecord tooLong(InputRecord record, int words) {
    return record.rejected("too_long", "It " + WordLimit.complaint(words));
  }

  public static <T> Stream<T> stream(Iterator<T> items) {
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
  }

  /** What is far too long by the estimate is neither shuffled nor split. */
  private static InputRecord screened(InputRecord record) {
    return record.words() > WordLimit.MOST * 3L / 2 ? tooLong(record, record.words()) : record;
  }

  /** Counts ever more partitions until there are enough, so a trial never reads a whole corpus. */
  private static JavaRDD<InputRecord> first(JavaRDD<InputRecord> all, long limit) {
    JavaRDD<Long> sizes =
        all.mapPartitions(records -> Stream.of(stream(records).limit(limit).count()).iterator());
    long left = limit;
    for (int from = 0; from < all.getNumPartitions(); from = 2 * from + 1) {
      int[] next = IntStream.range(from, Math.min(2 * from + 1, all.getNumPartitions())).toArray();
      var counted = sizes.collectPartitions(next);
      for (int i = 0; i < next.length; i++) {
        if (counted[i].get(0) >= left) {
          return upTo(all, next[i], left);
        }
        left -= counted[i].get(0);
      }
    }
    return all;
  }

  private static JavaRDD<InputRecord> upTo(JavaRDD<InputRecord> all, int last, long ofLast) {
    return PartitionPruningRDD.create(
            all.rdd(),
            (Function1<Object, Object> & Serializable) partition -> (Integer) partition <= last)
        .toJavaRDD()
        .mapPartitionsWithIndex(
            (partition, records) ->
                partition < last ? records : stream(records).limit(ofLast).iterator(),
            false);
  }

  private static long hash(@Nullable String text) {
    return MurmurHash3.hash128x64(Objects.toString(text, "").getBytes(UTF_8))[0];
  }
}
