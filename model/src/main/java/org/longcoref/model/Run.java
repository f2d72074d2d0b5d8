package org.longcoref.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.longcoref.resolve.Resolution;

/** Some documents' resolutions under one set of options, and what linking them cost. */
public final class Run {
  private static final Resolution EMPTY =
      new Resolution(
          List.of(), List.of(), List.of(), Set.of(), new Resolution.Counts(0, 0, 0, 0, 0, 0, 0, 0));

  private final List<Resolution> resolutions;
  private long linkNanos;
  private long multiplyAccumulates;

  Run(int documents) {
    resolutions = new ArrayList<>(Collections.nCopies(documents, EMPTY));
  }

  /** In the order of the documents. */
  public List<Resolution> resolutions() {
    return Collections.unmodifiableList(resolutions);
  }

  /** Of processor time, which other work on the machine hardly changes. */
  public double linkSeconds() {
    return linkNanos / 1e9;
  }

  /** Those spent on scoring mentions against entities, the estimate of misses included. */
  public long multiplyAccumulates() {
    return multiplyAccumulates;
  }

  void set(int document, Resolution resolution) {
    resolutions.set(document, resolution);
  }

  void spent(long moreNanos, long multiplyAccumulatesSoFar) {
    linkNanos += moreNanos;
    multiplyAccumulates = multiplyAccumulatesSoFar;
  }
}
