package org.longcoref.model.train;

import java.time.Duration;

/** Says when to do something that is done at intervals. */
final class Timer {
  private final long intervalNanos;
  private long last = System.nanoTime();

  Timer(Duration interval) {
    intervalNanos = interval.toNanos();
  }

  /** Whether the interval has passed since this last said so. */
  boolean isDue() {
    boolean due = System.nanoTime() - last >= intervalNanos;
    if (due) {
      last = System.nanoTime();
    }
    return due;
  }
}
