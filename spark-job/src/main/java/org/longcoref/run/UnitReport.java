package org.longcoref.run;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.Effort;
import org.longcoref.tables.Table;

/**
 * What a task tells the driver of its unit. Saved as JSON, it is the marker that commits the unit.
 *
 * @param files the size of the unit's file in each table that has one
 * @param firstError the message of its first row of errors
 * @param castRows the rows of the user's cast that were found
 */
public record UnitReport(
    int unit,
    long digest,
    String attempt,
    Map<Table, Long> files,
    Manifest.Counts counts,
    Manifest.Executor executor,
    long millis,
    Map<String, Long> stageMillis,
    long encoderMultiplyAccumulates,
    Effort.Traffic traffic,
    @Nullable Preview preview,
    @Nullable String firstError,
    Set<Integer> castRows) {

  /** A marker of the first release has no traffic. */
  public UnitReport {
    traffic = Objects.requireNonNullElse(traffic, Effort.Traffic.NONE);
  }

  public static Effort.Traffic traffic(List<UnitReport> reports) {
    return reports.stream()
        .map(report -> report.traffic)
        .reduce(Effort.Traffic.NONE, Effort.Traffic::plus);
  }

  public UnitReport numbered(int number) {
    return new UnitReport(
        number,
        digest,
        attempt,
        files,
        counts,
        executor,
        millis,
        stageMillis,
        encoderMultiplyAccumulates,
        traffic,
        preview,
        firstError,
        castRows);
  }

  /**
   * What takes the place of these units. It quotes none of their documents, which may have been
   * withdrawn, and belongs to no plan.
   */
  public static UnitReport revised(
      List<UnitReport> units, String attempt, Map<Table, Long> files, Manifest.Counts counts) {
    Map<String, Long> stageMillis = new LinkedHashMap<>();
    units.forEach(
        unit ->
            unit.stageMillis.forEach((stage, time) -> stageMillis.merge(stage, time, Long::sum)));
    return new UnitReport(
        units.get(0).unit,
        0,
        attempt,
        files,
        counts,
        units.get(0).executor,
        units.stream().mapToLong(UnitReport::millis).sum(),
        stageMillis,
        units.stream().mapToLong(UnitReport::encoderMultiplyAccumulates).sum(),
        traffic(units),
        null,
        null,
        units.stream().flatMap(unit -> unit.castRows.stream()).collect(Collectors.toSet()));
  }

  public static Manifest.Counts totals(List<UnitReport> reports) {
    Map<String, Long> errors = new TreeMap<>();
    reports.forEach(
        report ->
            report
                .counts()
                .errorsByReason()
                .forEach((reason, count) -> errors.merge(reason, count, Long::sum)));
    return new Manifest.Counts(
        sum(reports, Manifest.Counts::documents),
        sum(reports, Manifest.Counts::errors),
        sum(reports, Manifest.Counts::words),
        sum(reports, Manifest.Counts::mentions),
        sum(reports, Manifest.Counts::entities),
        sum(reports, Manifest.Counts::quotations),
        sum(reports, Manifest.Counts::sections),
        sum(reports, Manifest.Counts::notEnglish),
        sum(reports, Manifest.Counts::qualifiedIds),
        errors);
  }

  public static List<Manifest.Executor> executors(List<UnitReport> reports) {
    return reports.stream()
        .map(UnitReport::executor)
        .collect(
            Collectors.toMap(
                executor ->
                    String.join(
                        "\n",
                        executor.host(),
                        executor.id(),
                        executor.hardware(),
                        executor.assignedGpu()),
                executor -> executor,
                UnitReport::merge,
                TreeMap::new))
        .values()
        .stream()
        .toList();
  }

  public static @Nullable Preview firstPreview(List<UnitReport> reports) {
    return reports.stream()
        .<Preview>mapMulti(
            (report, previews) -> {
              if (report.preview() != null) {
                previews.accept(report.preview());
              }
            })
        .min(Comparator.comparingLong(Preview::order))
        .orElse(null);
  }

  private static Manifest.Executor merge(Manifest.Executor one, Manifest.Executor other) {
    return new Manifest.Executor(
        one.id(),
        one.host(),
        one.hardware(),
        one.precision(),
        one.assignedGpu(),
        Math.max(one.threads(), other.threads()),
        Math.max(one.modelLoads(), other.modelLoads()),
        one.units() + other.units());
  }

  private static long sum(List<UnitReport> reports, ToLongFunction<Manifest.Counts> count) {
    return reports.stream().map(UnitReport::counts).mapToLong(count).sum();
  }
}
