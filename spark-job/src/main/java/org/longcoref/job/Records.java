package org.longcoref.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Iterator;
import java.util.Locale;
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
import org.longcoref.input.InputRecord;
import org.longcoref.model.CorefModel;
import scala.Function1;

/** The records that a run takes from its corpus, and what it needs to know of each. */
final class Records {
  /** Enough that few books share one, and that a hundred billion words still make fair units. */
  static final int BUCKETS = 1 << 18;

  private Records() {}

  static JavaRDD<InputRecord> of(Request request, SparkSession spark) {
    JavaRDD<InputRecord> all = request.corpus().records(spark).map(Records::screened);
    return request.limit() == null ? all : first(all, request.limit());
  }

  /** Records with one id fall into one bucket, and so meet in one unit. */
  static int bucket(InputRecord record) {
    return (int) (hash(record.id()) & (BUCKETS - 1));
  }

  static int weight(InputRecord record) {
    return Math.max(1, record.words());
  }

  /** Summed over any set of records, this tells whether the set has changed. */
  static long digest(InputRecord record) {
    long digest = record.order();
    for (String part :
        new String[] {
          record.id(), record.source(), record.text(), record.markup(), record.reason()
        }) {
      digest = Long.rotateLeft(digest * 0x9E3779B97F4A7C15L, 29) ^ hash(part);
    }
    return digest;
  }

  static InputRecord rejected(InputRecord record, String reason, String message) {
    return new InputRecord(
        record.order(), record.id(), record.source(), 0, "", null, reason, message);
  }

  static InputRecord tooLong(InputRecord record, int words) {
    return rejected(
        record,
        "too_long",
        String.format(
            Locale.ROOT,
            "It has about %,d words, and the limit is %,d. Divide it into several documents.",
            words,
            CorefModel.MAX_WORDS));
  }

  static <T> Stream<T> stream(Iterator<T> items) {
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
  }

  /** What is far too long by the estimate is neither shuffled nor split. */
  private static InputRecord screened(InputRecord record) {
    return record.words() > CorefModel.MAX_WORDS * 3L / 2
        ? tooLong(record, record.words())
        : record;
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
