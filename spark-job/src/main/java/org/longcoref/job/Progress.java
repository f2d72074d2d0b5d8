package org.longcoref.job;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Words done and time left: one line redrawn on a terminal, and ever rarer lines in a log. */
final class Progress implements AutoCloseable {
  enum Style {
    REDRAWN,
    LOGGED
  }

  private static final long FIRST_LOG_MILLIS = 5_000;
  private static final long LONGEST_LOG_GAP_MILLIS = 300_000;

  private final PrintWriter messages;
  private final Style style;
  private final LongSupplier clockMillis;
  private final long resumed;
  private final long total;
  private final long start;
  private long done;
  private long doneAt;
  private long due;
  private int drawn;

  /** Of the {@code total} words, {@code resumed} were done by an earlier start. */
  Progress(PrintWriter messages, Style style, LongSupplier clockMillis, long resumed, long total) {
    this.messages = messages;
    this.style = style;
    this.clockMillis = clockMillis;
    this.resumed = resumed;
    this.total = total;
    this.start = clockMillis.getAsLong();
    this.due = style == Style.REDRAWN ? 0 : FIRST_LOG_MILLIS;
  }

  static Progress on(PrintWriter messages, long resumed, long total) {
    Style style = Terminal.isStandardError() ? Style.REDRAWN : Style.LOGGED;
    return new Progress(messages, style, () -> System.nanoTime() / 1_000_000, resumed, total);
  }

  /** Takes the words done since this start. The figure shown never falls. */
  void show(long words) {
    long elapsed = clockMillis.getAsLong() - start;
    if (words > done) {
      done = Math.min(words, total - resumed);
      doneAt = elapsed;
    }
    if (elapsed < due || resumed + done == total) {
      return;
    }
    String line = line(elapsed);
    if (style == Style.REDRAWN) {
      messages.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
      drawn = line.length();
      due = elapsed + 500;
    } else {
      messages.println(line);
      due = elapsed + Math.min(LONGEST_LOG_GAP_MILLIS, Math.max(FIRST_LOG_MILLIS, elapsed / 4));
    }
    messages.flush();
  }

  @Override
  public void close() {
    if (drawn > 0) {
      messages.print("\r" + " ".repeat(drawn) + "\r");
      messages.flush();
    }
  }

  private String line(long elapsed) {
    String count =
        String.format(
            Locale.ROOT,
            "%d%%  %,d of about %,d words",
            100 * (resumed + done) / Math.max(1, total),
            resumed + done,
            total);
    if (done == 0) {
      return count;
    }
    double rate = done * 1000.0 / Math.max(1, doneAt);
    double left = (total - resumed - done) / rate - (elapsed - doneAt) / 1000.0;
    return String.format(
        Locale.ROOT, "%s, %,.0f a second, %s left", count, rate, duration(Math.max(1, left)));
  }

  static String duration(double seconds) {
    long whole = Math.round(seconds);
    if (whole < 100) {
      return whole + " s";
    }
    long minutes = Math.round(seconds / 60);
    return minutes < 100 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }
}
