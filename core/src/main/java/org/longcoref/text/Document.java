package org.longcoref.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text with its words, sentences and speakers.
 *
 * <p>Words are held as offsets, so a book costs little more than its text. Offsets here are Java's
 * (UTF-16); the tables use code points, which {@link #codePointOffset} gives.
 */
public final class Document {
  private final String id;
  private final String text;
  private final int[] begins;
  private final int[] ends;
  private final int[] sentenceStarts;
  private final List<String> speakers;
  private final int[] surrogatePairs;

  /**
   * Takes the arrays without copying them.
   *
   * @param sentenceStarts each sentence's first word, rising from 0; empty if there are no words
   * @param speakers one per sentence, "" where unknown; or empty if the document has none
   */
  public Document(
      String id,
      String text,
      int[] begins,
      int[] ends,
      int[] sentenceStarts,
      List<String> speakers) {
    if (begins.length != ends.length
        || (!speakers.isEmpty() && speakers.size() != sentenceStarts.length)) {
      throw new IllegalArgumentException(
          "The words, sentences and speakers of " + id + " disagree");
    }
    this.id = id;
    this.text = text;
    this.begins = begins;
    this.ends = ends;
    this.sentenceStarts = sentenceStarts;
    this.speakers = List.copyOf(speakers);
    this.surrogatePairs = surrogatePairsOf(text);
  }

  /** A document that is already split. Its text is its words joined by spaces. */
  public static Document ofSentences(
      String id, List<List<String>> sentences, List<String> speakers) {
    int count = sentences.stream().mapToInt(List::size).sum();
    int[] begins = new int[count];
    int[] ends = new int[count];
    int[] starts = new int[sentences.size()];
    StringBuilder text = new StringBuilder();
    int word = 0;
    for (int sentence = 0; sentence < starts.length; sentence++) {
      if (sentences.get(sentence).isEmpty()) {
        throw new IllegalArgumentException("Sentence " + sentence + " of " + id + " has no words");
      }
      starts[sentence] = word;
      for (String form : sentences.get(sentence)) {
        begins[word] = text.append(word == 0 ? "" : " ").length();
        ends[word++] = text.append(form).length();
      }
    }
    return new Document(id, text.toString(), begins, ends, starts, speakers);
  }

  public String id() {
    return id;
  }

  public String text() {
    return text;
  }

  /** The text of a span, as written. */
  public String text(Span span) {
    return text.substring(begins[span.first()], ends[span.last()]);
  }

  public int wordCount() {
    return begins.length;
  }

  /** A word as written. */
  public String word(int word) {
    return text.substring(begins[word], ends[word]);
  }

  public int begin(int word) {
    return begins[word];
  }

  public int end(int word) {
    return ends[word];
  }

  /** Turns an offset from {@link #begin} or {@link #end} into code points. */
  public int codePointOffset(int offset) {
    int found = Arrays.binarySearch(surrogatePairs, offset);
    return offset - (found >= 0 ? found : -found - 1);
  }

  public int sentenceCount() {
    return sentenceStarts.length;
  }

  /** The words of a sentence. */
  public Span sentence(int sentence) {
    int next = sentence + 1 < sentenceStarts.length ? sentenceStarts[sentence + 1] : wordCount();
    return new Span(sentenceStarts[sentence], next - 1);
  }

  /** The number of the sentence that holds a word. */
  public int sentenceOf(int word) {
    int found = Arrays.binarySearch(sentenceStarts, word);
    return found >= 0 ? found : -found - 2;
  }

  /** One per sentence, "" where unknown; empty if the document has no speakers. */
  public List<String> speakers() {
    return speakers;
  }

  /** Who says a sentence, if that is known. */
  public @Nullable String speaker(int sentence) {
    return speakers.isEmpty() || speakers.get(sentence).isEmpty() ? null : speakers.get(sentence);
  }

  /** The "Ada" of "Ada: I fixed it", if the sentence opens with its speaker's name as a label. */
  public @Nullable Span label(int sentence) {
    String speaker = speaker(sentence);
    return speaker == null ? null : Labels.in(this, sentence(sentence), speaker);
  }

  private static int[] surrogatePairsOf(String text) {
    if (text.codePointCount(0, text.length()) == text.length()) {
      return new int[0];
    }
    return IntStream.range(0, text.length() - 1)
        .filter(at -> Character.isSurrogatePair(text.charAt(at), text.charAt(at + 1)))
        .toArray();
  }
}
