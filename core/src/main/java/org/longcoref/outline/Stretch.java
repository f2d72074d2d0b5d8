package org.longcoref.outline;

import org.jspecify.annotations.Nullable;
import org.longcoref.text.Span;

/**
 * Words in someone's own voice, with their marks: part of a speech, a turn of a transcript, or a
 * letter.
 *
 * @param resumes whether it goes on with the stretch before it, over the end of a paragraph
 * @param from the words that name its speaker, in a label or a signature
 * @param to those that name its addressee, in a header or a greeting
 */
public record Stretch(
    Span span, Kind kind, boolean resumes, @Nullable Span from, @Nullable Span to) {
  /** How the text sets it apart. */
  public enum Kind {
    SPEECH,
    TURN,
    LETTER
  }

  static Stretch speech(Span span, boolean resumes) {
    return new Stretch(span, Kind.SPEECH, resumes, null, null);
  }
}
