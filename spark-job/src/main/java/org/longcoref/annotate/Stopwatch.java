package org.longcoref.annotate;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.longcoref.model.Effort;
import org.longcoref.run.Manifest;
import org.longcoref.run.UnitReport;

/** Divides a run's wall-clock time among its stages. */
public final class Stopwatch {
  static final String START_UP = "start_up";
  static final String SURVEY = "survey";
  static final String ANNOTATE = "annotate";
  static final String FINISH = "finish";

  private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private final Map<String, Long> millis = new LinkedHashMap<>();
  private long lapStart = System.nanoTime();

  /** Gives the time since the last lap to a stage. */
  void lap(String stage) {
    long now = System.nanoTime();
    millis.merge(stage, (now - lapStart) / 1_000_000, Long::sum);
    lapStart = now;
  }

  Manifest.Times times(long words, List<UnitReport> reports) {
    Map<String, Long> inTasks = new LinkedHashMap<>();
    reports.forEach(
        report ->
            report.stageMillis().forEach((stage, time) -> inTasks.merge(stage, time, Long::sum)));
    double total = millis.values().stream().mapToLong(Long::longValue).sum() / 1000.0;
    double rate = words * 1000.0 / Math.max(1, millis.getOrDefault(ANNOTATE, 0L));
    Effort.Traffic traffic = UnitReport.traffic(reports);
    return new Manifest.Times(
        started.toString(),
        total,
        seconds(millis),
        words,
        Math.round(rate * 10) / 10.0,
        reports.stream().mapToLong(UnitReport::millis).sum() / 1000.0,
        seconds(inTasks),
        reports.stream().mapToLong(UnitReport::encoderMultiplyAccumulates).sum(),
        traffic.calls(),
        Math.round(1000.0 * traffic.pieces() / Math.max(1, traffic.room())) / 1000.0);
  }

  private static Map<String, Double> seconds(Map<String, Long> millis) {
    Map<String, Double> seconds = new LinkedHashMap<>();
    millis.forEach((stage, time) -> seconds.put(stage, time / 1000.0));
    return seconds;
  }
}
