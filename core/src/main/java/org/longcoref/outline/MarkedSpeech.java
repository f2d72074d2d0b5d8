package org.longcoref.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/**
 * Finds speech in quotation marks. Marks are paired within a paragraph, so a lost one costs no more
 * than that.
 */
final class MarkedSpeech {
  private static final Set<String> PERSONAL =
      WordList.of("i me my mine myself you your yours we us our");
  private static final int DEEPEST = 4;
  private static final int LONGEST_PHRASE = 6;

  /** A shorter paragraph that is not closed has more likely lost its mark than been broken off. */
  private static final int SHORTEST_RESUMED = 12;

  /** Verse and letters run on for a few paragraphs with no mark before each. */
  private static final int MOST_UNMARKED_PARAGRAPHS = 6;

  private final Document document;
  private final Marks marks;
  private final Paragraphs paragraphs;
  private final List<Stretch> found = new ArrayList<>();
  private final List<Integer> open = new ArrayList<>();
  private Marks.Kind leftOpen = Marks.Kind.NONE;
  private int resumingAt = -1;

  private MarkedSpeech(Marks marks, Paragraphs paragraphs) {
    this.document = marks.document();
    this.marks = marks;
    this.paragraphs = paragraphs;
  }

  /** In no order. Stretches may nest, and never cross. */
  static List<Stretch> in(Marks marks, Paragraphs paragraphs) {
    MarkedSpeech speech = new MarkedSpeech(marks, paragraphs);
    for (int paragraph = 0; paragraph < paragraphs.count(); paragraph++) {
      paragraph = speech.read(paragraph);
    }
    return speech.found;
  }

  /** Gives the last paragraph that it has taken. */
  private int read(int number) {
    Span paragraph = paragraphs.get(number);
    resumingAt =
        leftOpen != Marks.Kind.NONE && marks.kindOf(paragraph.first()) == leftOpen
            ? paragraph.first()
            : -1;
    leftOpen = Marks.Kind.NONE;
    pair(paragraph);
    int last = number;
    if (!open.isEmpty() && marks.kindOf(open.get(0)) != Marks.Kind.SINGLE) {
      last = closedLaterIn(number);
      IntStream.rangeClosed(number + 1, last).forEach(later -> pair(paragraphs.get(later)));
    }
    if (!open.isEmpty()) {
      endUnclosed(open.get(0), last);
    }
    open.clear();
    return last;
  }

  private void pair(Span paragraph) {
    int unquotedFrom = paragraph.first();
    for (int word = paragraph.first(); word <= paragraph.last(); word++) {
      Marks.Kind kind = marks.kindOf(word);
      if (kind == Marks.Kind.NONE) {
        continue;
      }
      int level = levelOf(kind);
      Marks.Side side = marks.sideOf(word, paragraph);
      if (side == Marks.Side.EITHER) {
        boolean afterLetter = kind == Marks.Kind.SINGLE && marks.isWord(word - 1);
        side =
            afterLetter || (level >= 0 && !beginsUnmarkedParagraph(word))
                ? Marks.Side.CLOSES
                : Marks.Side.OPENS;
      }
      if (side == Marks.Side.OPENS) {
        begin(word, level, paragraph);
      } else if (level >= 0 && !isApostrophe(word, open.get(level), paragraph)) {
        add(open.get(level), word);
        open.subList(level, open.size()).clear();
      } else if (open.isEmpty()
          && kind != Marks.Kind.SINGLE
          && unquotedFrom == paragraph.first()
          && paragraphs.areMarked()
          && word > unquotedFrom
          && marks.isPause(word - 1)) {
        // A chapter's ornamental first letter often stands in place of the mark.
        add(unquotedFrom, word);
      }
      unquotedFrom = word + 1;
    }
  }

  /** Where paragraphs are lost, the mark that opens the next one of a speech begins a sentence. */
  private boolean beginsUnmarkedParagraph(int word) {
    return !paragraphs.areMarked() && document.sentence(document.sentenceOf(word)).first() == word;
  }

  private void begin(int word, int level, Span paragraph) {
    if (level >= 0 && level == open.size() - 1 && !isClosedTwice(word, paragraph)) {
      if (marks.kindOf(word) == Marks.Kind.SINGLE
          && (word == paragraph.last() || !marks.isCapitalised(word + 1))) {
        return; // As in 'I saw 'im.'
      }
      int first = open.remove(level);
      boolean resumed = beginsUnmarkedParagraph(word);
      if (marks.kindOf(word) != Marks.Kind.SINGLE || resumed) {
        add(first, resumed ? word - 1 : Math.min(word - 1, endBeforeTag(first, word)));
        resumingAt = resumed ? word : resumingAt;
      }
    }
    if (open.size() < DEEPEST) {
      open.add(word);
    }
  }

  /** Whether a quotation lies within another in the same marks. */
  private boolean isClosedTwice(int opening, Span paragraph) {
    int closings = 0;
    for (int word = opening + 1; word <= paragraph.last() && closings < 2; word++) {
      if (marks.kindOf(word) == marks.kindOf(opening)) {
        if (marks.sideOf(word, paragraph) != Marks.Side.CLOSES) {
          return false;
        }
        closings++;
      }
    }
    return closings == 2 && marks.kindOf(opening) != Marks.Kind.SINGLE;
  }

  /** After a letter, a single mark closes only what no later mark will. */
  private boolean isApostrophe(int word, int opening, Span paragraph) {
    if (marks.kindOf(word) != Marks.Kind.SINGLE
        || !marks.isWord(word - 1)
        || word == paragraph.last()) {
      return false;
    }
    String before = marks.lower(word - 1);
    boolean elides = before.endsWith("s") || before.endsWith("in") || before.length() <= 2;
    return elides && (word - opening > LONGEST_PHRASE || !isWithinAClause(opening));
  }

  private int levelOf(Marks.Kind kind) {
    int level = open.size() - 1;
    while (level >= 0 && marks.kindOf(open.get(level)) != kind) {
      level--;
    }
    return level;
  }

  private int closedLaterIn(int number) {
    Marks.Kind kind = marks.kindOf(open.get(0));
    for (int later = number + 1;
        later < Math.min(paragraphs.count(), number + MOST_UNMARKED_PARAGRAPHS);
        later++) {
      Span paragraph = paragraphs.get(later);
      for (int word = paragraph.first(); word <= paragraph.last(); word++) {
        if (marks.kindOf(word) == kind) {
          return word == paragraph.last() && marks.sideOf(word, paragraph) == Marks.Side.CLOSES
              ? later
              : number;
        }
      }
    }
    return number;
  }

  private void endUnclosed(int first, int number) {
    int last = paragraphs.get(number).last();
    Marks.Kind kind = marks.kindOf(first);
    boolean reopened = last + 1 < document.wordCount() && marks.kindOf(last + 1) == kind;
    if (kind == Marks.Kind.SINGLE
        && (first == last || !marks.isCapitalised(first + 1) || isWithinAClause(first))) {
      return;
    }
    boolean hasInner = !found.isEmpty() && found.get(found.size() - 1).span().first() > first;
    int end =
        hasInner || (reopened && last - first > 4 * SHORTEST_RESUMED)
            ? last
            : endBeforeTag(first, last + 1);
    if (!paragraphs.areMarked() && !hasInner) {
      end = Math.min(end, document.sentence(document.sentenceOf(first)).last());
    }
    add(first, end);
    boolean brokenOff =
        last - first >= SHORTEST_RESUMED
            || first == resumingAt
            || !marks.isPause(last)
            || ",:".indexOf(marks.first(last)) >= 0;
    leftOpen = reopened && end == last && brokenOff ? kind : Marks.Kind.NONE;
  }

  /** A speech that has lost its closing mark ends at its tag, if it has one. */
  private int endBeforeTag(int first, int limit) {
    boolean hasInner = !found.isEmpty() && found.get(found.size() - 1).span().first() > first;
    int tag = hasInner ? -1 : SpeechVerbs.firstTag(marks, first + 1, limit);
    return (tag < 0 ? limit : tag) - 1;
  }

  private void add(int first, int last) {
    if (last > first && (first == resumingAt || isSpeech(first, last))) {
      found.add(Stretch.speech(new Span(first, last), first == resumingAt));
    }
  }

  /**
   * Titles, nicknames and scare quotes are short phrases within a clause, or have no stop of their
   * own.
   */
  private boolean isSpeech(int first, int last) {
    if (IntStream.rangeClosed(first, last).noneMatch(marks::isWord)) {
      return false;
    }
    boolean personal =
        IntStream.range(first, last).anyMatch(word -> PERSONAL.contains(marks.lower(word)));
    boolean stopped =
        marks.isPause(last - 1)
            || !marks.isMark(last)
            || marks.isMark(last - 1)
            || marks.first(last - 1) == '_';
    boolean tagged =
        SpeechVerbs.firstTag(marks, last, Math.min(document.wordCount(), last + 7)) >= 0;
    if (isWithinAClause(first)) {
      boolean exclaimed =
          "!?".indexOf(marks.first(last - 1)) >= 0 && marks.isCapitalised(first + 1);
      return exclaimed
          || (personal && last - first > 3)
          || (last - first > 2 * LONGEST_PHRASE && stopped)
          || (SpeechVerbs.isOne(marks.lower(first - 1))
              && (stopped || marks.isCapitalised(first + 1)));
    }
    return stopped
        || personal
        || tagged
        || last - first > LONGEST_PHRASE
        || (paragraphs.beginsLine(first) && paragraphs.get(paragraphs.of(last)).last() == last);
  }

  private boolean isWithinAClause(int first) {
    return first > 0
        && paragraphs.of(first - 1) == paragraphs.of(first)
        && (marks.isWord(first - 1) || marks.first(first - 1) == '(')
        && marks.last(first - 1) != '.';
  }
}
