package org.longcoref.mention;

import java.util.Arrays;
import java.util.BitSet;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Which words of a document stand inside quotation marks, as the networks were trained to read
 * them. The outline reads them better.
 *
 * <p>Straight, curly, single and double marks are paired alike, and only the outermost count. A
 * speech that runs over paragraphs opens each and closes only the last: it is one quotation.
 */
final class Quotations {
  private enum Mark {
    NONE,
    SINGLE,
    DOUBLE
  }

  private final Document document;
  private final BitSet opening = new BitSet();
  private final BitSet closing = new BitSet();
  private final BitSet quoted = new BitSet();
  private int[] turns = new int[16];
  private int turnCount;

  private Quotations(Document document) {
    this.document = document;
  }

  /** Takes double marks at face value: curly ones open and close, straight ones alternate. */
  static Quotations asWritten(Document document) {
    Quotations found = new Quotations(document);
    boolean inside = false;
    for (int word = 0; word < document.wordCount(); word++) {
      found.quoted.set(word, inside);
      char mark = found.soleCharacter(word);
      if (mark == '“' || mark == '”' || mark == '"') {
        inside = mark == '“' || (mark == '"' && !inside);
        found.turnAt(word);
      }
    }
    return found;
  }

  static Quotations paired(Document document) {
    Quotations found = new Quotations(document);
    found.pair();
    return found;
  }

  boolean opens(int word) {
    return opening.get(word);
  }

  boolean closes(int word) {
    return closing.get(word);
  }

  boolean isQuoted(int word) {
    return quoted.get(word);
  }

  /** How many quotations have begun or ended up to this word. */
  int turnsUpTo(int word) {
    int found = Arrays.binarySearch(turns, 0, turnCount, word);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The word at which the given turn, counted from 0, happens; or -1. */
  int turn(int number) {
    return number >= 0 && number < turnCount ? turns[number] : -1;
  }

  private boolean beginsParagraph(int word) {
    String gap = document.text().substring(document.end(word - 1), document.begin(word));
    return (gap + ".").lines().count() > 2 || gap.indexOf('\u2029') >= 0;
  }

  private void pair() {
    Mark inside = Mark.NONE;
    for (int number = 0; number < document.sentenceCount(); number++) {
      Span sentence = document.sentence(number);
      int first = sentence.first();
      if (inside != Mark.NONE && beginsParagraph(first) && markAt(first) != inside) {
        inside = Mark.NONE; // A mark that was never closed must not quote the rest of the book.
        turnAt(first - 1);
      }
      for (int word = first; word <= sentence.last(); word++) {
        if (inside != Mark.NONE) {
          quoted.set(word);
        }
        Mark mark = markAt(word);
        if (mark != Mark.NONE) {
          inside = read(mark, word, sentence, inside);
        }
      }
    }
  }

  /** Records one mark, and gives the kind of quotation that is open after it. */
  private Mark read(Mark mark, int word, Span sentence, Mark inside) {
    boolean opens = looksOpening(word, sentence, inside == mark);
    if (inside != Mark.NONE && inside != mark) {
      // Speech in double marks outranks a single mark, which may have been an apostrophe.
      if (mark == Mark.SINGLE || !opens || word != sentence.first()) {
        return inside;
      }
    }
    if (opens) {
      opening.set(word);
      if (inside == Mark.NONE) {
        turnAt(word);
      }
      return mark;
    }
    if (mark == Mark.SINGLE && (inside == Mark.NONE || isApostrophe(word, sentence))) {
      return inside;
    }
    closing.set(word);
    if (inside != Mark.NONE) {
      turnAt(word);
    }
    return Mark.NONE;
  }

  private boolean looksOpening(int word, Span sentence, boolean alreadyOpen) {
    char mark = document.text().charAt(document.begin(word));
    if ("“‘`«".indexOf(mark) >= 0) {
      return true;
    }
    if ("”’»".indexOf(mark) >= 0 || word == sentence.last()) {
      return false;
    }
    boolean touchesLeft = word > 0 && document.end(word - 1) == document.begin(word);
    boolean touchesRight = document.end(word) == document.begin(word + 1);
    if (touchesLeft != touchesRight) {
      return touchesRight;
    }
    boolean single = markAt(word) == Mark.SINGLE;
    return word == sentence.first() || (!alreadyOpen && !(single && followsLetter(word)));
  }

  /** As in "the boys' room" and "goin' home". */
  private boolean isApostrophe(int word, Span sentence) {
    if (word == 0 || word == sentence.last() || !followsLetter(word)) {
      return false;
    }
    String before = document.word(word - 1);
    return before.endsWith("s") || before.endsWith("in") || before.length() <= 2;
  }

  private boolean followsLetter(int word) {
    return word > 0 && Character.isLetter(document.text().charAt(document.end(word - 1) - 1));
  }

  private Mark markAt(int word) {
    int begin = document.begin(word);
    String text = document.text();
    if (document.end(word) - begin == 2) {
      return text.startsWith("``", begin) || text.startsWith("''", begin) ? Mark.DOUBLE : Mark.NONE;
    }
    return switch (soleCharacter(word)) {
      case '"', '“', '”', '«', '»' -> Mark.DOUBLE;
      case '\'', '‘', '’', '`' -> Mark.SINGLE;
      default -> Mark.NONE;
    };
  }

  private char soleCharacter(int word) {
    int begin = document.begin(word);
    return document.end(word) - begin == 1 ? document.text().charAt(begin) : ' ';
  }

  private void turnAt(int word) {
    if (turnCount == turns.length) {
      turns = Arrays.copyOf(turns, 2 * turnCount);
    }
    turns[turnCount++] = word;
  }
}
