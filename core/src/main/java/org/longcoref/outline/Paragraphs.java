package org.longcoref.outline;

import java.util.Arrays;
import java.util.BitSet;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Where a document's paragraphs begin. */
public final class Paragraphs {
  /** A wrapped line is at least this long, unless it ends its paragraph. */
  private static final int SHORTEST_FULL_LINE = 50;

  private final Document document;
  private final int[] starts;

  public Paragraphs(Document document) {
    this.document = document;
    BitSet afterBlankLine = new BitSet();
    BitSet atSentence = new BitSet();
    int withinSentences = 0;
    for (int word = 1; word < document.wordCount(); word++) {
      int lineEnds = lineEndsBefore(word);
      if (lineEnds > 1) {
        afterBlankLine.set(word);
      } else if (lineEnds == 1 && document.sentenceOf(word) != document.sentenceOf(word - 1)) {
        atSentence.set(word);
      } else {
        withinSentences += lineEnds;
      }
    }
    boolean wrapped = withinSentences > atSentence.cardinality() / 2;
    boolean hasBlankLines = 50 * afterBlankLine.cardinality() > withinSentences;
    atSentence.stream()
        .filter(word -> !wrapped || (!hasBlankLines && followsShortLineOrIsIndented(word)))
        .forEach(afterBlankLine::set);
    afterBlankLine.set(0, document.wordCount() > 0);
    starts = afterBlankLine.stream().toArray();
  }

  /** Text that was split into words beforehand has lost them. */
  public boolean areMarked() {
    return starts.length > 1;
  }

  public int count() {
    return starts.length;
  }

  public Span get(int paragraph) {
    return new Span(
        starts[paragraph],
        (paragraph + 1 < starts.length ? starts[paragraph + 1] : document.wordCount()) - 1);
  }

  /** The number of the paragraph that holds a word. */
  public int of(int word) {
    int found = Arrays.binarySearch(starts, word);
    return found >= 0 ? found : -found - 2;
  }

  public boolean beginsLine(int word) {
    return word == 0 || lineEndsBefore(word) > 0;
  }

  /** The words from this one to the end of its line. */
  public Span restOfLine(int word) {
    int last = word;
    while (last + 1 < document.wordCount() && !beginsLine(last + 1)) {
      last++;
    }
    return new Span(word, last);
  }

  private int lineEndsBefore(int word) {
    int from = document.end(word - 1);
    int to = document.begin(word);
    if (from == to || (to - from == 1 && document.text().charAt(from) == ' ')) {
      return 0;
    }
    String gap = document.text().substring(from, to);
    return gap.indexOf('\u2029') >= 0
        ? 2
        : (int) (gap.replace("\r\r\n", "\n") + ".").lines().count() - 1;
  }

  private boolean followsShortLineOrIsIndented(int word) {
    int first = word - 1;
    while (!beginsLine(first)
        && document.end(word - 1) - document.begin(first) < SHORTEST_FULL_LINE) {
      first--;
    }
    char before = document.text().charAt(document.begin(word) - 1);
    return before == ' '
        || before == '\t'
        || document.end(word - 1) - document.begin(first) < SHORTEST_FULL_LINE;
  }
}
