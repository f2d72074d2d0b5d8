package org.longcoref.stats;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.longcoref.text.Span;

/**
 * A document's entities as they would be had nothing been evicted. Each miss that recall did not
 * mend began a new cluster, and a replay of the clusters as written would not see it.
 */
final class JoinedClusters {
  private JoinedClusters() {}

  /** What {@link #of} needs of the clusters table. */
  static Column[] columns() {
    return new Column[] {
      col("cluster_id"),
      col("mentions.first_word").as("first_word"),
      col("mentions.last_word").as("last_word"),
      col("mentions.missed_cluster_id").as("missed_cluster_id")
    };
  }

  /** Joins each cluster to the one that it missed, which began before it and so has a lower id. */
  static List<List<Span>> of(List<Row> clusters) {
    Map<Integer, Integer> entityOf = new HashMap<>();
    Map<Integer, List<Span>> entities = new LinkedHashMap<>();
    for (Row cluster :
        clusters.stream()
            .sorted(Comparator.comparingInt(row -> row.<Integer>getAs("cluster_id")))
            .toList()) {
      int id = cluster.<Integer>getAs("cluster_id");
      int entity =
          cluster.<Integer>getList(cluster.fieldIndex("missed_cluster_id")).stream()
              .filter(Objects::nonNull)
              .findFirst()
              .map(entityOf::get)
              .orElse(id);
      entityOf.put(id, entity);
      List<Span> mentions = entities.computeIfAbsent(entity, unseen -> new ArrayList<>());
      Iterator<Integer> lastWords =
          cluster.<Integer>getList(cluster.fieldIndex("last_word")).iterator();
      for (int first : cluster.<Integer>getList(cluster.fieldIndex("first_word"))) {
        mentions.add(new Span(first, lastWords.next()));
      }
    }
    return List.copyOf(entities.values());
  }
}
