package org.longcoref.text;

import java.util.Arrays;

/** The words found so far in a text, as offsets. */
final class Words {
  private final String text;
  private int[] begins = new int[64];
  private int[] ends = new int[64];
  private int count;

  Words(String text) {
    this.text = text;
  }

  void add(int begin, int end) {
    if (count == begins.length) {
      begins = Arrays.copyOf(begins, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    begins[count] = begin;
    ends[count++] = end;
  }

  String text() {
    return text;
  }

  int count() {
    return count;
  }

  int begin(int word) {
    return begins[word];
  }

  int end(int word) {
    return ends[word];
  }

  String form(int word) {
    return text.substring(begins[word], ends[word]);
  }

  /** A word's first code point. */
  int first(int word) {
    return text.codePointAt(begins[word]);
  }

  /** Whether a word follows the one before it with no space. */
  boolean isAttached(int word) {
    return word > 0 && word < count && ends[word - 1] == begins[word];
  }

  int[] begins() {
    return Arrays.copyOf(begins, count);
  }

  int[] ends() {
    return Arrays.copyOf(ends, count);
  }
}
