package org.longcoref.message;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** How far long work has come: one line redrawn on a terminal, and ever rarer lines in a log. */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 79;
  private static final long SHORTEST_LOG_GAP_MILLIS = 5_000;
  private static final long LONGEST_LOG_GAP_MILLIS = 300_000;

  private final PrintWriter messages;
  private final boolean redrawn = Terminal.isStandardError();
  private final long began = System.nanoTime();
  private final ProgressBar bar;
  private long dueMillis = redrawn ? 1_000 : SHORTEST_LOG_GAP_MILLIS;
  private boolean drawn;

  /**
   * Work that ends within seconds shows nothing. What was {@code resumed} has no say in the time
   * left.
   */
  public Progress(PrintWriter messages, String unit, long resumed, long total) {
    this.messages = messages;
    this.bar =
        new ProgressBarBuilder()
            .setInitialMax(total)
            .startsFrom(resumed, Duration.ZERO)
            .setUnit(" " + unit, 1)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(500)
            .continuousUpdate()
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
            .build();
  }

  /** The figure shown never falls, though work that is tried again does. */
  public void show(long done) {
    bar.stepTo(
        Math.max(bar.getCurrent(), bar.isIndefinite() ? done : Math.min(done, bar.getMax())));
  }

  /** Takes the line off a terminal, so that a message can be printed. */
  public synchronized void clear() {
    if (drawn) {
      messages.print("\r" + " ".repeat(WIDTH) + "\r");
      messages.flush();
      drawn = false;
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      dueMillis = Long.MAX_VALUE;
    }
    bar.close();
    clear();
  }

  private synchronized void draw(String line) {
    long elapsed = (System.nanoTime() - began) / 1_000_000;
    if (elapsed < dueMillis) {
      return;
    }
    if (redrawn) {
      messages.print("\r" + line);
      drawn = true;
    } else {
      messages.println(line.strip());
      dueMillis =
          elapsed
              + Math.min(LONGEST_LOG_GAP_MILLIS, Math.max(SHORTEST_LOG_GAP_MILLIS, elapsed / 4));
    }
    messages.flush();
  }
}
