package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.longcoref.cache.CacheSpec;
import org.longcoref.replay.Replay;
import org.longcoref.resolve.Resolution;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Language;

/** Rows of the cache_stats table. */
public final class CacheStatsRows {
  private record Stats(
      Document document, CacheSpec cache, Resolution resolution, @Nullable Replay gold) {}

  private static final String NOT_ENGLISH = "not_english";

  private static final Columns<Stats> COLUMNS =
      new Columns<Stats>()
          .add("doc_id", StringType, of -> of.document.id())
          .add("cache", StringType, of -> of.cache.toString())
          .add("words", IntegerType, of -> of.document.wordCount())
          .add("mentions", IntegerType, of -> of.resolution.mentionCount())
          .add("entities", IntegerType, of -> of.resolution.clusters().size())
          .add("local_hits", IntegerType, of -> of.resolution.counts().localHits())
          .add("global_hits", IntegerType, of -> of.resolution.counts().globalHits())
          .add("recalls", IntegerType, of -> of.resolution.counts().recalls())
          .add("new_entities", IntegerType, of -> of.resolution.counts().newEntities())
          .add("dropped", IntegerType, of -> of.resolution.counts().dropped())
          .add("evictions", IntegerType, of -> of.resolution.counts().evictions())
          .add("promotions", IntegerType, of -> of.resolution.counts().promotions())
          .add("estimated_misses", IntegerType, of -> of.resolution.counts().estimatedMisses())
          .addNullable(
              "gold_mentions",
              IntegerType,
              of -> of.gold == null ? null : Math.toIntExact(of.gold.mentions()))
          .addNullable(
              "gold_misses",
              IntegerType,
              of -> of.gold == null ? null : Math.toIntExact(of.gold.misses()))
          .add(NOT_ENGLISH, BooleanType, of -> Language.isPlainlyNotEnglish(of.document));

  static final StructType SCHEMA = COLUMNS.schema();

  private CacheStatsRows() {}

  /** If the input has labels, they are replayed through the cache for the gold columns. */
  public static Row toRow(LabelledDocument input, CacheSpec cache, Resolution resolution) {
    Replay gold = input.entities().isEmpty() ? null : Replay.of(input, cache);
    return COLUMNS.toRow(new Stats(input.document(), cache, resolution, gold));
  }

  public static boolean isNotEnglish(Row row) {
    return row.<Boolean>getAs(NOT_ENGLISH);
  }
}
