package org.longcoref.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cuts raw text into words and sentences, as the training corpora are cut.
 *
 * <p>The text is never changed: words are offsets into it. Any text is taken, in time linear in its
 * length, and neither a word nor a sentence has a longest size. Safe to call from many threads.
 */
public final class Splitter {
  private Splitter() {}

  /** Splits a text. If it is a dialogue of {@code Name: words} lines, it has those speakers. */
  public static Document split(String id, String text) {
    return split(id, text, Dialogue.turnsOf(text));
  }

  /**
   * Splits a text whose speakers are known. Each turn starts a sentence, and lasts until the next.
   *
   * @param turns in order of their offsets; with none, the document has no speakers
   */
  public static Document split(String id, String text, List<Turn> turns) {
    Words words = new Words(text);
    int[] firstWords = new int[turns.size()];
    int from = 0;
    for (int turn = 0; turn < turns.size(); turn++) {
      int begin = turns.get(turn).begin();
      if (begin < from || begin > text.length()) {
        throw new IllegalArgumentException(
            "Turn " + turn + " of " + id + " is out of order, or outside the text");
      }
      WordScanner.scan(words, from, begin);
      firstWords[turn] = words.count();
      from = begin;
    }
    WordScanner.scan(words, from, text.length());

    BitSet starts = Sentences.startsOf(words);
    for (int word : firstWords) {
      starts.set(word, word < words.count());
    }
    int[] sentences = starts.stream().toArray();
    return new Document(
        id, text, words.begins(), words.ends(), sentences, speakers(sentences, turns, firstWords));
  }

  /** Finds the sentences among words that are already cut, and keeps those words. */
  public static List<List<String>> sentencesOf(List<String> words) {
    Document given = Document.ofSentences("", List.of(words), List.of());
    Document split = split("", given.text(), List.of());
    Set<Integer> starts =
        IntStream.range(0, split.sentenceCount())
            .mapToObj(sentence -> split.begin(split.sentence(sentence).first()))
            .collect(Collectors.toSet());
    List<List<String>> sentences = new ArrayList<>();
    int first = 0;
    for (int word = 1; word <= words.size(); word++) {
      if (word == words.size() || starts.contains(given.begin(word))) {
        sentences.add(words.subList(first, word));
        first = word;
      }
    }
    return sentences;
  }

  private static List<String> speakers(int[] sentences, List<Turn> turns, int[] firstWords) {
    if (turns.stream().allMatch(turn -> turn.speaker().isEmpty())) {
      return List.of();
    }
    List<String> speakers = new ArrayList<>(sentences.length);
    int next = 0;
    for (int start : sentences) {
      while (next < firstWords.length && firstWords[next] <= start) {
        next++;
      }
      speakers.add(next == 0 ? "" : turns.get(next - 1).speaker());
    }
    return speakers;
  }
}
