package org.longcoref.outline;

import org.jspecify.annotations.Nullable;
import org.longcoref.text.Span;

/**
 * A stretch of a book.
 *
 * @param title its heading; null if it has none
 */
public record Section(Span span, Kind kind, @Nullable String title) {
  /** Front and back matter are about the book, and no part of its story. */
  public enum Kind {
    FRONT_MATTER,
    CHAPTER,
    BACK_MATTER
  }
}
