package org.longcoref.job;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;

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

  Manifest.Times times(long words, double taskSeconds) {
    Map<String, Double> stages = new LinkedHashMap<>();
    millis.forEach((stage, time) -> stages.put(stage, time / 1000.0));
    double total = millis.values().stream().mapToLong(Long::longValue).sum() / 1000.0;
    double rate = words * 1000.0 / Math.max(1, millis.getOrDefault(ANNOTATE, 0L));
    return new Manifest.Times(
        started.toString(), total, stages, words, Math.round(rate * 10) / 10.0, taskSeconds);
  }
}
