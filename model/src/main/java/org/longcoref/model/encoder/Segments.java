package org.longcoref.model.encoder;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Cuts a document into segments of whole sentences, one at a time. Only a sentence that is longer
 * than a segment is cut itself.
 */
public final class Segments implements Iterator<Segment> {
  private final Document document;
  private final IntFunction<int[]> piecesOfWord;
  private final EncoderConfig encoder;
  private final int room;
  private final int context;
  private int next;
  private int piecesBefore;

  /**
   * @param maxPieces a segment's size, with its marks and context
   * @param context how many pieces before a segment are encoded again with it, so that its first
   *     words have something to refer to; half as many follow it
   */
  public Segments(
      Document document,
      IntFunction<int[]> piecesOfWord,
      EncoderConfig encoder,
      int maxPieces,
      int context) {
    this.document = document;
    this.piecesOfWord = piecesOfWord;
    this.encoder = encoder;
    this.room = maxPieces - 2 - context - context / 2;
    this.context = context;
  }

  @Override
  public boolean hasNext() {
    return next < document.wordCount();
  }

  @Override
  public Segment next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int first = next;
    next = reach(first, 1, room);
    if (hasNext()) {
      int sentenceStart = document.sentence(document.sentenceOf(next)).first();
      next = sentenceStart > first ? sentenceStart : next;
    }
    return lay(
        reach(first - 1, -1, context) + 1, new Span(first, next - 1), reach(next, 1, context / 2));
  }

  /** The first word, going in a direction, that does not fit in so many pieces. */
  private int reach(int from, int direction, int pieces) {
    int word = from;
    for (int left = pieces; word >= 0 && word < document.wordCount(); word += direction) {
      left -= pieces(word).length;
      if (left < 0) {
        break;
      }
    }
    return word;
  }

  private Segment lay(int from, Span words, int to) {
    int[] pieces = new int[Math.min(room + 2 * context, 2 * (to - from)) + 2];
    int[] firstPieces = new int[words.length()];
    int[] lastPieces = new int[words.length()];
    int size = 0;
    pieces[size++] = encoder.beginPiece();
    for (int word = from; word < to; word++) {
      int[] own = pieces(word);
      if (size + own.length >= pieces.length) {
        pieces = Arrays.copyOf(pieces, 2 * (size + own.length));
      }
      if (word >= words.first() && word <= words.last()) {
        firstPieces[word - words.first()] = size;
        lastPieces[word - words.first()] = size + own.length - 1;
      }
      System.arraycopy(own, 0, pieces, size, own.length);
      size += own.length;
    }
    pieces[size++] = encoder.endPiece();
    Segment segment =
        new Segment(
            document, words, Arrays.copyOf(pieces, size), firstPieces, lastPieces, piecesBefore);
    piecesBefore += lastPieces[words.length() - 1] + 1 - firstPieces[0];
    return segment;
  }

  private int[] pieces(int word) {
    int[] pieces = piecesOfWord.apply(word);
    return pieces.length <= room ? pieces : Arrays.copyOf(pieces, room);
  }
}
