package org.longcoref.tables;

import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.longcoref.cast.Identity;
import org.longcoref.mention.Form;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Rows of the clusters table. */
public final class ClusterRows {
  private record Entity(Document document, Cluster cluster) {}

  private record Phrase(Document document, Span span, Mention mention) {}

  private static final Columns<Phrase> MENTION =
      new Columns<Phrase>()
          .add(
              "begin",
              IntegerType,
              at -> at.document.codePointOffset(at.document.begin(at.span.first())))
          .add(
              "end",
              IntegerType,
              at -> at.document.codePointOffset(at.document.end(at.span.last())))
          .add("text", StringType, at -> at.document.text(at.span))
          .add("first_word", IntegerType, at -> at.span.first())
          .add("last_word", IntegerType, at -> at.span.last())
          .add("kind", StringType, at -> at.mention.kind().name().toLowerCase(Locale.ROOT))
          .add("score", FloatType, at -> at.mention.score())
          .addNullable("link_score", FloatType, at -> at.mention.linkScore())
          .add("outcome", StringType, at -> at.mention.outcome().name().toLowerCase(Locale.ROOT))
          .addNullable("missed_cluster_id", IntegerType, at -> at.mention.missedClusterId())
          .addNullable("confidence", FloatType, at -> at.mention.confidence());

  private static final Columns<Entity> ENTITY =
      new Columns<Entity>()
          .add("cluster_id", IntegerType, of -> of.cluster.id())
          .addNullable("name", StringType, of -> of.cluster.name())
          .addNullable("type", StringType, of -> of.cluster.type())
          .add("mention_count", IntegerType, of -> of.cluster.mentions().size())
          .add("spread", IntegerType, of -> of.cluster.spread())
          .addList("evicted_at", IntegerType, of -> of.cluster.evictedAt().toArray())
          .addList("mentions", MENTION.schema(), ClusterRows::mentionsOf)
          .addNullable(
              "aliases",
              DataTypes.createArrayType(StringType, false),
              of -> of.cluster.identity().aliases().toArray())
          .addNullable("gender", StringType, of -> of.cluster.identity().genderWord())
          .addNullable(
              "is_narrator", DataTypes.BooleanType, of -> of.cluster.identity().isNarrator());

  private static final Columns<Entity> COLUMNS =
      new Columns<Entity>().add("doc_id", StringType, of -> of.document.id()).addAll(ENTITY);

  static final StructType SCHEMA = COLUMNS.schema();

  /** The table's columns less doc_id, for an entity that lies in its document's own row. */
  public static final StructType STRUCT = ENTITY.schema();

  private ClusterRows() {}

  public static Row toRow(Document document, Cluster cluster) {
    return COLUMNS.toRow(new Entity(document, cluster));
  }

  public static Row toStruct(Document document, Cluster cluster) {
    return ENTITY.toRow(new Entity(document, cluster));
  }

  public static Cluster toCluster(Row row) {
    // A run of the first release has nulls in the last three columns.
    String gender = row.getAs("gender");
    Identity identity =
        new Identity(
            row.getAs("name"),
            row.getAs("aliases") == null ? List.of() : List.copyOf(Columns.listOf(row, "aliases")),
            gender == null ? null : Form.valueOf(gender.toUpperCase(Locale.ROOT)),
            Boolean.TRUE.equals(row.getAs("is_narrator")));
    return new Cluster(
        row.<Integer>getAs("cluster_id"),
        identity,
        row.getAs("type"),
        Columns.<Row>listOf(row, "mentions").stream().map(ClusterRows::toMention).toList(),
        List.copyOf(Columns.listOf(row, "evicted_at")));
  }

  private static Object[] mentionsOf(Entity entity) {
    return entity.cluster.mentions().stream()
        .map(mention -> MENTION.toRow(new Phrase(entity.document, mention.span(), mention)))
        .toArray();
  }

  private static Mention toMention(Row row) {
    return new Mention(
        new Span(row.<Integer>getAs("first_word"), row.<Integer>getAs("last_word")),
        Kind.valueOf(row.<String>getAs("kind").toUpperCase(Locale.ROOT)),
        row.<Float>getAs("score"),
        row.getAs("link_score"),
        Outcome.valueOf(row.<String>getAs("outcome").toUpperCase(Locale.ROOT)),
        row.getAs("missed_cluster_id"),
        row.getAs("confidence"));
  }
}
