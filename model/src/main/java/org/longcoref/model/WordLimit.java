package org.longcoref.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Terminal;
import org.longcoref.text.Document;

/** The longest document that is taken, wherever it comes in. */
public final class WordLimit {
  /** About fifteen times Middlemarch. */
  public static final int MOST = 5_000_000;

  private WordLimit() {}

  /** Why so many words are refused, less the sentence's subject; null if they are not. */
  public static @Nullable String complaint(int words) {
    return words <= MOST
        ? null
        : String.format(
            Locale.ROOT,
            "has about %,d words, and the limit is %,d. Divide it into several documents.",
            words,
            MOST);
  }

  public static void require(Document document) {
    String complaint = complaint(document.wordCount());
    if (complaint != null) {
      throw new BadInputException("\"" + Terminal.shortened(document.id(), 80) + "\" " + complaint);
    }
  }
}
