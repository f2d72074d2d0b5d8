package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.longcoref.cache.CacheSpec;
import org.longcoref.replay.Replay;
import org.longcoref.resolve.Resolution;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Language;
import org.longcoref.text.Span;

/** Rows of the cache_stats table. */
public final class CacheStatsRows {
  public static final String METADATA = "metadata";
  public static final String TEXT_SHA256 = "text_sha256";
  public static final String MARKUP_SHA256 = "markup_sha256";

  /** What the input holds beside the text. The markup is its speakers, words and labels. */
  public record Provenance(@Nullable String markupSha256, Map<String, @Nullable String> metadata) {}

  private record Stats(
      LabelledDocument input,
      Provenance provenance,
      CacheSpec cache,
      Resolution resolution,
      @Nullable Replay gold) {}

  private record Label(int entity, Span span) {}

  private static final Columns<Label> LABEL =
      new Columns<Label>()
          .add("entity", IntegerType, Label::entity)
          .add("first_word", IntegerType, of -> of.span.first())
          .add("last_word", IntegerType, of -> of.span.last());

  private static final String NOT_ENGLISH = "not_english";

  private static final Columns<Stats> COLUMNS =
      new Columns<Stats>()
          .add("doc_id", StringType, of -> of.input.document().id())
          .add("cache", StringType, of -> of.cache.toString())
          .add("words", IntegerType, of -> of.input.document().wordCount())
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
          .add(NOT_ENGLISH, BooleanType, of -> Language.isPlainlyNotEnglish(of.input.document()))
          .addNullable(TEXT_SHA256, StringType, of -> sha256(of.input.document().text()))
          .addNullable(MARKUP_SHA256, StringType, of -> of.provenance.markupSha256)
          .addNullable(
              METADATA,
              DataTypes.createMapType(StringType, StringType, true),
              of -> of.provenance.metadata)
          .addNullable(
              "gold_spans",
              DataTypes.createArrayType(LABEL.schema(), false),
              of -> of.gold == null ? null : labelsOf(of.input));

  static final StructType SCHEMA = COLUMNS.schema();

  private CacheStatsRows() {}

  /** If the input has labels, they are replayed through the cache for the gold columns. */
  public static Row toRow(
      LabelledDocument input, Provenance provenance, CacheSpec cache, Resolution resolution) {
    Replay gold = input.entities().isEmpty() ? null : Replay.of(input, cache);
    return COLUMNS.toRow(new Stats(input, provenance, cache, resolution, gold));
  }

  public static boolean isNotEnglish(Row row) {
    return row.<Boolean>getAs(NOT_ENGLISH);
  }

  /** In hexadecimal, of its UTF-8. */
  public static String sha256(String text) {
    return DigestUtils.sha256Hex(text);
  }

  /** The entities of a gold_spans column. */
  public static List<List<Span>> toClusters(List<Row> goldSpans) {
    Map<Integer, List<Span>> clusters = new LinkedHashMap<>();
    for (Row label : goldSpans) {
      clusters
          .computeIfAbsent(label.getInt(0), entity -> new ArrayList<>())
          .add(new Span(label.getInt(1), label.getInt(2)));
    }
    return List.copyOf(clusters.values());
  }

  private static Row[] labelsOf(LabelledDocument input) {
    List<List<Span>> clusters = input.clusters();
    return IntStream.range(0, clusters.size())
        .boxed()
        .flatMap(
            entity ->
                clusters.get(entity).stream().map(span -> LABEL.toRow(new Label(entity, span))))
        .toArray(Row[]::new);
  }
}
