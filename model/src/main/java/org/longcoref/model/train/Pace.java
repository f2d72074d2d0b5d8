package org.longcoref.model.train;

import java.util.Locale;

/** The loss and the time left, for progress messages. */
final class Pace {
  private final long began = System.nanoTime();
  private final int stepsToDo;
  private int done;
  private double lossSum;
  private int lossCount;

  Pace(int firstStep, int steps) {
    stepsToDo = steps - firstStep;
  }

  void add(float loss) {
    done++;
    lossSum += loss;
    lossCount++;
  }

  /** Tells the mean loss since the last report. */
  String report() {
    long left = Math.round((System.nanoTime() - began) / 1e9 / done * (stepsToDo - done));
    String report =
        String.format(
            Locale.ROOT,
            "loss %.3f, %d:%02d:%02d left",
            lossSum / lossCount,
            left / 3600,
            left / 60 % 60,
            left % 60);
    lossSum = 0;
    lossCount = 0;
    return report;
  }
}
