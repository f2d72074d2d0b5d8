package org.longcoref.update;

import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.KeptColumns;
import org.longcoref.run.UnitReport;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.Table;

/** What a run holds of a document, as far as an update must know. No record, for Kryo's sake. */
final class Stored implements Serializable {
  private static final long serialVersionUID = 1L;

  final int unit;
  final String id;
  private final String textSha256;
  private final @Nullable String markupSha256;
  private final TreeMap<String, @Nullable String> metadata;

  // Unknown in a run without the documents table.
  private @Nullable String source;
  private long order;

  private Stored(int unit, Row stats) {
    this.unit = unit;
    this.id = stats.getString(0);
    this.textSha256 = stats.getString(1);
    this.markupSha256 = stats.getString(2);
    this.metadata = new TreeMap<>(stats.<Map<String, String>>getAs(3));
  }

  /** Reads a few narrow columns of the unit's parts. */
  static List<Stored> in(RunParts run, UnitReport unit) throws IOException {
    Map<String, Stored> byId = new LinkedHashMap<>();
    run.read(
        unit,
        Table.CACHE_STATS,
        List.of(
            "doc_id",
            CacheStatsRows.TEXT_SHA256,
            CacheStatsRows.MARKUP_SHA256,
            CacheStatsRows.METADATA),
        row -> byId.put(row.getString(0), new Stored(unit.unit(), row)));
    run.read(
        unit,
        Table.DOCUMENTS,
        List.of("doc_id", "source", "input_order"),
        row -> {
          Stored stored = Objects.requireNonNull(byId.get(row.getString(0)));
          stored.source = row.getString(1);
          stored.order = row.getLong(2);
        });
    return List.copyOf(byId.values());
  }

  boolean hasContentOf(InputRecord digested) {
    return textSha256.equals(digested.text()) && Objects.equals(markupSha256, digested.markup());
  }

  boolean hasColumnsOf(InputRecord record) {
    return metadata.equals(KeptColumns.parse(record.columns()));
  }

  boolean hasPlaceOf(InputRecord record) {
    return source == null || (source.equals(record.source()) && order == record.order());
  }
}
