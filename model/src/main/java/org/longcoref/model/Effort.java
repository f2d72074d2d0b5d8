package org.longcoref.model;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Internal: where one thread's time goes, for a run's manifest. It is kept by thread so that no
 * call between the job and the encoder has to carry it.
 */
public final class Effort implements AutoCloseable {
  /** A GPU works behind its caller, so there a stage may be charged for the one before it. */
  public enum Stage {
    SPLITTING,
    ENCODING,
    FINDING,
    LINKING,
    WRITING
  }

  /**
   * What went to the device.
   *
   * @param calls into PyTorch
   * @param room how many pieces their batches could have held
   */
  public record Traffic(long calls, long pieces, long room) {
    public static final Traffic NONE = new Traffic(0, 0, 0);

    public Traffic plus(Traffic more) {
      return new Traffic(calls + more.calls, pieces + more.pieces, room + more.room);
    }
  }

  private static final ThreadLocal<Effort> CURRENT = new ThreadLocal<>();

  private final Map<Stage, Long> nanos = new EnumMap<>(Stage.class);
  private long encoderMultiplyAccumulates;
  private Traffic traffic = Traffic.NONE;

  private Effort() {}

  /** Counts the calling thread's work until it is closed. */
  public static Effort watch() {
    Effort effort = new Effort();
    CURRENT.set(effort);
    return effort;
  }

  /** Does the work, and charges it to the stage if this thread is watched. Stages do not nest. */
  public static <T> T call(Stage stage, Supplier<T> work) {
    long began = System.nanoTime();
    try {
      return work.get();
    } finally {
      charge(stage, System.nanoTime() - began, 1);
    }
  }

  /** Work that had only some of the task's threads is charged that share of its time. */
  static void charge(Stage stage, long nanos, double share) {
    Effort effort = CURRENT.get();
    if (effort != null) {
      effort.nanos.merge(stage, (long) (share * nanos), Long::sum);
    }
  }

  public static void run(Stage stage, Runnable work) {
    call(
        stage,
        () -> {
          work.run();
          return stage;
        });
  }

  static void count(Traffic more, long multiplyAccumulates) {
    Effort effort = CURRENT.get();
    if (effort != null) {
      effort.traffic = effort.traffic.plus(more);
      effort.encoderMultiplyAccumulates += multiplyAccumulates;
    }
  }

  /** By each stage's name in lower case. */
  public Map<String, Long> millis() {
    Map<String, Long> millis = new LinkedHashMap<>();
    for (Stage stage : Stage.values()) {
      millis.put(stage.name().toLowerCase(Locale.ROOT), nanos.getOrDefault(stage, 0L) / 1_000_000);
    }
    return millis;
  }

  public Traffic traffic() {
    return traffic;
  }

  public long encoderMultiplyAccumulates() {
    return encoderMultiplyAccumulates;
  }

  @Override
  public void close() {
    CURRENT.remove();
  }
}
