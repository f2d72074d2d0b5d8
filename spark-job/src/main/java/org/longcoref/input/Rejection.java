package org.longcoref.input;

import java.io.IOException;
import java.util.Locale;

/** Why a row, or the rest of a file, gives no document. It ends as a row of the errors table. */
public final class Rejection extends IOException {
  private static final long serialVersionUID = 1L;

  /** The most that one document, row or line may take. Five million words are about 30 MB. */
  public static final int MAX_BYTES = 50_000_000;

  /** The `reason` column. */
  public enum Reason {
    BINARY,
    BROKEN_ROW,
    DAMAGED_FILE,
    MISSING_COLUMN,
    NULL_TEXT,
    TOO_LARGE,
    UNREADABLE,
    UNSUPPORTED_FORMAT,
    WRONG_ENCODING,
    WRONG_QUOTING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Reason reason;
  private final String predicate;

  /**
   * @param predicate the message less its subject, which is the file or line: "has no text."
   */
  public Rejection(Reason reason, String predicate) {
    super(predicate);
    this.reason = reason;
    this.predicate = predicate;
  }

  public static Rejection tooLarge() {
    return new Rejection(
        Reason.TOO_LARGE,
        "is over the limit of %d MB for one document. Split it.".formatted(MAX_BYTES / 1_000_000));
  }

  public Reason reason() {
    return reason;
  }

  public String about(String source) {
    return source + " " + predicate;
  }
}
