package org.longcoref.stats;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cache.CacheSpec.Policy;
import org.longcoref.replay.Replay;
import org.longcoref.replay.Trace;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.text.Span;

/**
 * Estimates the miss ratio of many caches, by replaying a bounded sample of a run's own entities,
 * and of its labels if it has any.
 *
 * <p>Misses happen in long documents, which a uniform sample of a corpus of mostly short ones would
 * pass over. So this is a priority sample (Duffield, Lund and Thorup 2007): a document's priority
 * is its mentions over a random fraction, the highest are taken, and each is weighted by the
 * inverse of its chance. The fraction is a hash of the id, so the sample is always the same.
 *
 * @param mostMentions no document is added once the sample has this many
 */
record ReplayStage(int mostDocuments, long mostMentions) {
  static final ReplayStage DEFAULT = new ReplayStage(2_000, 500_000);

  private static final List<CacheSpec> CACHES = caches();
  private static final String PRIORITY =
      "mentions * 4e12 / (pmod(xxhash64(doc_id), 4000000000000) + 1)";
  private static final StructType REPLAYED =
      StructType.fromDDL(
          "policy STRING, size INT, cache STRING, weight DOUBLE, mentions LONG, misses LONG");

  /** Reads the views clusters and cache_stats, and gives a row for each cache. */
  Dataset<Row> run(SparkSession spark) {
    Dataset<Row> stats = spark.table("cache_stats");
    Dataset<Row> found =
        spread(
                spark
                    .table("clusters")
                    .join(broadcast(sample(stats)), "doc_id")
                    .select(
                        col("doc_id"),
                        col("weight"),
                        struct(JoinedClusters.columns()).as("cluster")))
            .groupBy("doc_id", "weight")
            .agg(collect_list("cluster"));
    Dataset<Row> estimated =
        ratios(
            found,
            document -> replay(document, JoinedClusters.of(document.getList(2))),
            "estimated_miss_percent",
            "");
    Dataset<Row> labelled =
        stats.where("gold_spans IS NOT NULL").withColumn("mentions", col("gold_mentions"));
    if (labelled.isEmpty()) {
      return estimated
          .selectExpr(
              "*",
              "double(null) AS gold_miss_percent",
              "bigint(null) AS gold_sampled_documents",
              "bigint(null) AS gold_sampled_mentions")
          .orderBy("policy", "size");
    }
    Dataset<Row> labels =
        spread(
            labelled
                .join(broadcast(sample(labelled)), "doc_id")
                .select("doc_id", "weight", "gold_spans"));
    return estimated
        .join(
            ratios(
                labels,
                document -> replay(document, CacheStatsRows.toClusters(document.getList(2))),
                "gold_miss_percent",
                "gold_"),
            new String[] {"policy", "size", "cache"},
            "full")
        .orderBy("policy", "size");
  }

  /** The ids of the sample, with their weights. */
  private Dataset<Row> sample(Dataset<Row> stats) {
    Dataset<Row> documents =
        stats
            .where("mentions > 0")
            .select(col("doc_id"), col("mentions"), expr(PRIORITY).as("priority"));
    double threshold = firstPriorityLeftOut(documents);
    return documents
        .where(col("priority").gt(threshold))
        .select(
            col("doc_id"), greatest(lit(1.0), lit(threshold).divide(col("mentions"))).as("weight"));
  }

  /** The rows are small and the work is not, so Spark must not merge these partitions. */
  private static Dataset<Row> spread(Dataset<Row> rows) {
    return rows.repartition(
        2 * rows.sparkSession().sparkContext().defaultParallelism(), col("doc_id"));
  }

  private static Dataset<Row> ratios(
      Dataset<Row> documents, FlatMapFunction<Row, Row> replay, String ratio, String prefix) {
    return documents
        .flatMap(replay, Encoders.row(REPLAYED))
        .groupBy("policy", "size", "cache")
        .agg(
            expr("100 * sum(weight * misses) / sum(weight * mentions)").as(ratio),
            expr("count(*)").as(prefix + "sampled_documents"),
            sum("mentions").as(prefix + "sampled_mentions"));
  }

  /** 0 if the whole corpus fits in the sample. */
  private double firstPriorityLeftOut(Dataset<Row> documents) {
    List<Row> best =
        documents
            .select("priority", "mentions")
            .orderBy(col("priority").desc())
            .takeAsList(mostDocuments + 1);
    long mentions = 0;
    for (int taken = 0; taken < best.size(); taken++) {
      if (taken == mostDocuments || mentions >= mostMentions) {
        return best.get(taken).getDouble(0);
      }
      mentions += best.get(taken).getInt(1);
    }
    return 0;
  }

  private static Iterator<Row> replay(Row document, List<List<Span>> entities) {
    double weight = document.getDouble(1);
    Trace trace = Trace.of(entities);
    List<Row> rows = new ArrayList<>();
    for (CacheSpec cache : CACHES) {
      Replay replay = Replay.of(trace, cache);
      rows.add(
          RowFactory.create(
              cache.policy().toString(),
              cache.size() + cache.globalSize(),
              cache.toString(),
              weight,
              replay.mentions(),
              replay.misses()));
    }
    return rows.iterator();
  }

  private static List<CacheSpec> caches() {
    List<CacheSpec> caches = new ArrayList<>();
    for (int slots : List.of(10, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000)) {
      caches.add(new CacheSpec(Policy.DUAL, slots / 2, slots / 2));
      caches.add(new CacheSpec(Policy.DUAL_LFIRST, slots / 2, slots / 2));
      caches.add(new CacheSpec(Policy.LRU, slots, 0));
      caches.add(new CacheSpec(Policy.LFU, slots, 0));
      caches.add(new CacheSpec(Policy.OPTIMAL, slots, 0));
    }
    for (int words : List.of(100, 250, 500, 1000, 1500, 3000, 6000)) {
      caches.add(new CacheSpec(Policy.DISTANCE, words, 0));
    }
    return List.copyOf(caches);
  }
}
