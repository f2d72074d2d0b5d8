package org.longcoref.annotate;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.run.Manifest;
import org.longcoref.run.UnitReport;
import org.longcoref.run.Version;
import org.longcoref.tables.Table;

/** Writes up a run in its manifest. */
record Ledger(
    Request request,
    Manifest.Model model,
    Stopwatch stopwatch,
    Manifest.Inputs inputs,
    long unitWords,
    Manifest.@Nullable Update update) {
  Manifest unfinished(int units) {
    return manifest(
        new Manifest.Work(unitWords, units, 0, List.of(), request.application()),
        List.of(),
        UnitReport.totals(List.of()),
        0,
        null);
  }

  /**
   * @param resumed how many units were there before this start
   * @param words those that this start resolved
   */
  Manifest complete(
      List<UnitReport> units,
      Manifest.Counts counts,
      int resumed,
      long words,
      Map<String, Long> parts) {
    return manifest(
        new Manifest.Work(
            unitWords, units.size(), resumed, UnitReport.executors(units), request.application()),
        units,
        counts,
        words,
        parts);
  }

  private Manifest manifest(
      Manifest.Work work,
      List<UnitReport> units,
      Manifest.Counts counts,
      long words,
      @Nullable Map<String, Long> parts) {
    String precision =
        work.executors().stream()
            .map(Manifest.Executor::precision)
            .distinct()
            .sorted()
            .collect(Collectors.joining(","));
    return new Manifest(
        Manifest.FORMAT_VERSION,
        Manifest.WRITER,
        Version.CURRENT,
        parts != null,
        model,
        request.settings(precision.isEmpty() ? null : precision),
        inputs,
        request.tables().stream().map(Table::folderName).toList(),
        counts,
        work,
        stopwatch.times(words, units),
        parts,
        update);
  }
}
