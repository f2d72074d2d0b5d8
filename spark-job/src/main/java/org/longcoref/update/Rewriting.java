package org.longcoref.update;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.KeptColumns;
import org.longcoref.run.AttemptFiles;
import org.longcoref.run.Manifest;
import org.longcoref.run.PartReader;
import org.longcoref.run.UnitReport;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.Table;

/**
 * A task that copies a group of units into one, less the rows that go. A table that would come out
 * the same is not touched.
 */
final class Rewriting {
  private record Key(int unit, String id) {}

  private final RunParts run;
  private final List<UnitReport> units;
  private final List<UnitReport> newUnits;
  private final Map<Key, Verdict> verdicts = new HashMap<>();
  private final Set<Table> outdated = EnumSet.noneOf(Table.class);

  Rewriting(RunParts run, Revision.Group group, Iterator<Verdict> amendments) {
    this.run = run;
    this.units = group.units();
    this.newUnits = units.stream().filter(unit -> unit.unit() >= group.firstNew()).toList();
    amendments.forEachRemaining(
        verdict -> {
          verdicts.put(new Key(verdict.stored().unit, verdict.stored().id), verdict);
          outdated.addAll(verdict.outdated());
        });
    outdated.addAll(units.size() > 1 ? EnumSet.allOf(Table.class) : EnumSet.of(Table.ERRORS));
  }

  UnitReport run() throws IOException {
    AttemptFiles attempt = run.newAttempt();
    Map<Table, Long> rows = new EnumMap<>(Table.class);
    for (Table table : outdated) {
      rows.put(table, 0L);
      for (UnitReport unit : table == Table.ERRORS ? newUnits : units) {
        readKept(
            unit,
            table,
            row -> {
              attempt.write(table, row);
              rows.merge(table, 1L, Long::sum);
            });
      }
    }
    Map<Table, Long> sizes = new EnumMap<>(Table.class);
    sizes.putAll(units.get(0).files());
    sizes.keySet().removeAll(outdated);
    sizes.putAll(attempt.finish());
    return UnitReport.revised(units, attempt.name(), sizes, counts(rows));
  }

  private Manifest.Counts counts(Map<Table, Long> rowsWritten) throws IOException {
    List<Row> stats = new ArrayList<>();
    for (UnitReport unit : units) {
      readKept(unit, Table.CACHE_STATS, stats::add);
    }
    Manifest.Counts before = UnitReport.totals(units);
    Manifest.Counts rejected = UnitReport.totals(newUnits);
    return new Manifest.Counts(
        stats.size(),
        rejected.errors(),
        sum(stats, "words"),
        sum(stats, "mentions"),
        sum(stats, "entities"),
        rowsWritten.getOrDefault(Table.QUOTATIONS, before.quotations()),
        rowsWritten.getOrDefault(Table.SECTIONS, before.sections()),
        stats.stream().filter(CacheStatsRows::isNotEnglish).count(),
        0,
        rejected.errorsByReason());
  }

  private void readKept(UnitReport unit, Table table, PartReader.Rows kept) throws IOException {
    run.read(
        unit,
        table,
        List.of(table.schema().fieldNames()),
        row -> {
          Verdict verdict =
              table == Table.ERRORS
                  ? null
                  : verdicts.get(new Key(unit.unit(), row.getAs("doc_id")));
          if (verdict == null) {
            kept.accept(row);
          } else if (verdict.kind == Verdict.Kind.KEPT) {
            kept.accept(amended(table, row, verdict.record()));
          }
        });
  }

  private static Row amended(Table table, Row row, InputRecord today) {
    Object[] values = IntStream.range(0, row.length()).mapToObj(row::get).toArray();
    if (table == Table.CACHE_STATS) {
      values[row.fieldIndex(CacheStatsRows.METADATA)] = KeptColumns.parse(today.columns());
    } else if (table == Table.DOCUMENTS) {
      values[row.fieldIndex("source")] = today.source();
      values[row.fieldIndex("input_order")] = today.order();
    }
    return new GenericRowWithSchema(values, row.schema());
  }

  private static long sum(List<Row> rows, String column) {
    return rows.stream().mapToLong(row -> row.<Integer>getAs(column)).sum();
  }
}
