package org.longcoref.message;

/** A length of time, in the units that suit it. */
public final class Durations {
  private Durations() {}

  public static String of(double seconds) {
    long whole = Math.round(seconds);
    if (whole < 100) {
      return whole + " s";
    }
    long minutes = Math.round(seconds / 60);
    return minutes < 100 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }
}
