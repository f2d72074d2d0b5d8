package org.longcoref.speech;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Span;

/**
 * A stretch of speech, with its marks.
 *
 * @param speech a number that the parts of one speech share
 * @param speaker an entity's number; null if unknown, and likewise the addressee
 * @param confidence the chance that the likeliest speaker is right
 */
public record Quotation(
    Span span,
    int speech,
    @Nullable Integer speaker,
    @Nullable Integer addressee,
    float confidence) {
  /** An entity that has no new number has no mention, and so is unknown. */
  public Quotation renumbered(Function<Integer, @Nullable Integer> numberOf) {
    Integer who = speaker == null ? null : numberOf.apply(speaker);
    return new Quotation(
        span,
        speech,
        who,
        addressee == null ? null : numberOf.apply(addressee),
        who == null && speaker != null ? 0 : confidence);
  }
}
