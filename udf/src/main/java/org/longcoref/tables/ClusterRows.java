package org.longcoref.tables;

import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import scala.collection.mutable.WrappedArray;

/** Rows of {@link Table#CLUSTERS}. */
public final class ClusterRows {
  private ClusterRows() {}

  public static Row toRow(Document document, Cluster cluster) {
    return RowFactory.create(
        document.id(),
        cluster.id(),
        cluster.name(),
        cluster.type(),
        cluster.mentions().size(),
        cluster.spread(),
        WrappedArray.make(cluster.evictedAt().toArray()),
        WrappedArray.make(
            cluster.mentions().stream().map(mention -> toRow(document, mention)).toArray()));
  }

  /** Reads a row, or a struct, that has the table's columns in the table's order. */
  public static Cluster toCluster(Row row) {
    List<Row> mentions = row.getList(7);
    return new Cluster(
        row.getInt(1),
        row.getString(2),
        row.getString(3),
        mentions.stream().map(ClusterRows::toMention).toList(),
        List.copyOf(row.<Integer>getList(6)));
  }

  private static Row toRow(Document document, Mention mention) {
    Span span = mention.span();
    return RowFactory.create(
        document.codePointOffset(document.begin(span.first())),
        document.codePointOffset(document.end(span.last())),
        document.text(span),
        span.first(),
        span.last(),
        mention.kind().name().toLowerCase(Locale.ROOT),
        mention.score(),
        mention.linkScore(),
        mention.outcome().name().toLowerCase(Locale.ROOT),
        mention.missedClusterId());
  }

  private static Mention toMention(Row row) {
    return new Mention(
        new Span(row.getInt(3), row.getInt(4)),
        Kind.valueOf(row.getString(5).toUpperCase(Locale.ROOT)),
        row.getFloat(6),
        (Float) row.get(7),
        Outcome.valueOf(row.getString(8).toUpperCase(Locale.ROOT)),
        (Integer) row.get(9));
  }
}
