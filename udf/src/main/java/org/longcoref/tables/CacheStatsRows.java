package org.longcoref.tables;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.longcoref.cache.CacheSpec;
import org.longcoref.replay.Replay;
import org.longcoref.resolve.Resolution;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Language;

/** Rows of {@link Table#CACHE_STATS}. */
public final class CacheStatsRows {
  private static final int NOT_ENGLISH = Table.CACHE_STATS.schema().fieldIndex("not_english");

  private CacheStatsRows() {}

  /** If the input has labels, they are replayed through the cache for the gold columns. */
  public static Row toRow(LabelledDocument input, CacheSpec cache, Resolution resolution) {
    Replay gold = input.entities().isEmpty() ? null : Replay.of(input, cache);
    Resolution.Counts counts = resolution.counts();
    return RowFactory.create(
        input.document().id(),
        cache.toString(),
        input.document().wordCount(),
        resolution.mentionCount(),
        resolution.clusters().size(),
        counts.localHits(),
        counts.globalHits(),
        counts.recalls(),
        counts.newEntities(),
        counts.dropped(),
        counts.evictions(),
        counts.promotions(),
        counts.estimatedMisses(),
        gold == null ? null : Math.toIntExact(gold.mentions()),
        gold == null ? null : Math.toIntExact(gold.misses()),
        Language.isPlainlyNotEnglish(input.document()));
  }

  public static boolean isNotEnglish(Row row) {
    return row.getBoolean(NOT_ENGLISH);
  }
}
