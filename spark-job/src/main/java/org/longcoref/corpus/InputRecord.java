package org.longcoref.corpus;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Splitter;

/**
 * A document as it was read, before it is split into words; or what stood in its place.
 *
 * @param order unique, and rising in input order
 * @param source the file, with the line or row where there is one
 * @param words an estimate, for packing and progress
 * @param text empty if rejected
 * @param markup what the input says beyond the text: turns, or words and labels
 * @param columns the kept ones, as a JSON object; null if the row could not be read
 * @param reason null unless rejected, and likewise the message
 * @param origin null until the record has its place in the input
 */
public record InputRecord(
    long order,
    String id,
    String source,
    int words,
    String text,
    @Nullable String markup,
    @Nullable String columns,
    @Nullable String reason,
    @Nullable String message,
    @Nullable Origin origin) {
  /**
   * What only the survey needs to know.
   *
   * @param file its number in the corpus
   * @param guessedCharset null if it is UTF-8, or was declared
   */
  public record Origin(int file, @Nullable String guessedCharset) {}

  static InputRecord of(String id, String source, Rejection rejection) {
    return new InputRecord(
        0,
        id,
        source,
        0,
        "",
        null,
        null,
        rejection.reason().toString(),
        rejection.about(source),
        null);
  }

  /** This record, turned down. */
  public InputRecord rejected(String why, String explanation) {
    return new InputRecord(order, id, source, 0, "", null, columns, why, explanation, origin);
  }

  public InputRecord withWords(int count) {
    return new InputRecord(
        order, id, source, count, text, markup, columns, reason, message, origin);
  }

  public InputRecord withId(String other) {
    return new InputRecord(
        order, other, source, words, text, markup, columns, reason, message, origin);
  }

  static InputRecord of(String id, String source, String text, @Nullable Markup markup) {
    int words = markup instanceof Markup.Words split ? split.begins().length : estimateWords(text);
    String json = markup == null ? null : markup.toJson();
    return new InputRecord(0, id, source, words, text, json, null, null, null, null);
  }

  static InputRecord of(String id, String source, LabelledDocument labelled) {
    return of(id, source, labelled.document().text(), Markup.Words.of(labelled));
  }

  InputRecord withColumns(@Nullable String json) {
    return new InputRecord(order, id, source, words, text, markup, json, reason, message, origin);
  }

  /** With digests in place of its text and markup, which is enough to tell it from another. */
  public InputRecord digested() {
    return new InputRecord(
        order,
        id,
        source,
        words,
        CacheStatsRows.sha256(text),
        markupSha256(),
        columns,
        reason,
        message,
        origin);
  }

  public @Nullable String markupSha256() {
    return markup == null ? null : CacheStatsRows.sha256(markup);
  }

  public boolean isRejected() {
    return reason != null;
  }

  /** The words, sentences and speakers. It has no entities unless the input is labelled. */
  public LabelledDocument toDocument() {
    if (isRejected()) {
      throw new IllegalStateException(id + " was rejected: " + message);
    }
    return markup == null
        ? new LabelledDocument(Splitter.split(id, text), List.of())
        : Markup.parse(markup).apply(id, text);
  }

  InputRecord at(long position, Origin from) {
    return new InputRecord(
        position, id, source, words, text, markup, columns, reason, message, from);
  }

  /** Counts runs of letters and other marks, much as the splitter will. */
  private static int estimateWords(String text) {
    int words = 0;
    boolean inWord = false;
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      boolean letter = Character.isLetterOrDigit(character);
      boolean joins =
          inWord && (letter || character == '-' || character == '\'' || character == '’');
      if (!joins && !Character.isWhitespace(character)) {
        words++;
      }
      inWord = letter || joins;
    }
    return words;
  }
}
