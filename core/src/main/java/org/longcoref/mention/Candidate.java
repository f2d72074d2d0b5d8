package org.longcoref.mention;

import org.jspecify.annotations.Nullable;
import org.longcoref.text.Span;

/**
 * A span that the mention finder offers.
 *
 * @param row where the model keeps its vector
 * @param type null if the model has no types
 */
public record Candidate(Span span, float score, int row, @Nullable String type) {
  /** A model with no types does not say. */
  public boolean isOfAThing() {
    return type != null && !isOfACharacter(type);
  }

  /** Animals have names, and in stories they talk. */
  static boolean isOfACharacter(@Nullable String type) {
    return "person".equals(type) || "animal".equals(type);
  }
}
