package org.longcoref.text;

import java.io.Serializable;
import java.util.Comparator;

/** A run of words, counted from 0, with both ends included. Ordered by start, then by end. */
public record Span(int first, int last) implements Comparable<Span>, Serializable {
  /** By start, and a span before those inside it: the order of linking, and of brackets. */
  public static final Comparator<Span> OUTER_FIRST =
      Comparator.comparingInt(Span::first).thenComparingInt(span -> -span.last());

  public Span {
    if (first < 0 || last < first) {
      throw new IllegalArgumentException("Not a span: words " + first + " to " + last);
    }
  }

  public int length() {
    return last - first + 1;
  }

  public boolean contains(Span other) {
    return first <= other.first && other.last <= last;
  }

  /** Whether they overlap, and neither holds the other. */
  public boolean crosses(Span other) {
    return first <= other.last && other.first <= last && !contains(other) && !other.contains(this);
  }

  @Override
  public int compareTo(Span other) {
    return first != other.first
        ? Integer.compare(first, other.first)
        : Integer.compare(last, other.last);
  }
}
