package org.longcoref.model.encoder;

import java.util.Arrays;
import java.util.List;

/**
 * Segments laid end to end. Their pieces, and their words, are numbered through the whole batch.
 */
public final class Batch {
  private final List<Segment> segments;
  private final long[] pieceStarts;
  private final long[] wordStarts;

  public Batch(List<Segment> segments) {
    this.segments = List.copyOf(segments);
    pieceStarts = new long[segments.size() + 1];
    wordStarts = new long[segments.size() + 1];
    for (int at = 0; at < segments.size(); at++) {
      pieceStarts[at + 1] = pieceStarts[at] + segments.get(at).pieces().length;
      wordStarts[at + 1] = wordStarts[at] + segments.get(at).words().length();
    }
  }

  public List<Segment> segments() {
    return segments;
  }

  public int pieceCount() {
    return (int) pieceStarts[segments.size()];
  }

  public int wordCount() {
    return (int) wordStarts[segments.size()];
  }

  /** Where each segment begins, and where the last one ends. */
  public long[] pieceStarts() {
    return pieceStarts;
  }

  public long[] wordStarts() {
    return wordStarts;
  }

  /** The segment that holds a word of the batch. */
  public int segmentOf(int batchWord) {
    int found = Arrays.binarySearch(wordStarts, batchWord);
    return found >= 0 ? found : -found - 2;
  }

  /** What to add to a segment's word, as its document numbers it, for its number in the batch. */
  public int wordShift(int segment) {
    return (int) wordStarts[segment] - segments.get(segment).words().first();
  }

  public int[] pieces() {
    int[] pieces = new int[pieceCount()];
    for (int at = 0; at < segments.size(); at++) {
      int[] own = segments.get(at).pieces();
      System.arraycopy(own, 0, pieces, (int) pieceStarts[at], own.length);
    }
    return pieces;
  }

  /** Every word's first piece, followed by every word's last. */
  public int[] wordPieces() {
    int[] ends = new int[2 * wordCount()];
    int word = 0;
    for (int at = 0; at < segments.size(); at++) {
      Segment segment = segments.get(at);
      for (int own = 0; own < segment.words().length(); own++, word++) {
        ends[word] = (int) pieceStarts[at] + segment.firstPieces()[own];
        ends[wordCount() + word] = (int) pieceStarts[at] + segment.lastPieces()[own];
      }
    }
    return ends;
  }
}
