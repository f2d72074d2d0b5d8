package org.longcoref.text;

import static org.longcoref.text.Characters.isApostrophe;
import static org.longcoref.text.Characters.isDoubleQuote;
import static org.longcoref.text.Characters.isLineEnd;
import static org.longcoref.text.Characters.isStop;
import static org.longcoref.text.Characters.isWordPart;

import java.util.BitSet;

/**
 * Finds the words that start sentences.
 *
 * <p>Whether a quotation mark opens or closes is read from the spaces around it and never from its
 * curl, so curly and straight marks give the same sentences.
 */
final class Sentences {
  private static final int NONE = -1;
  private static final int MARKS_BEFORE_A_WORD = 4;

  private final Words words;
  private final String text;
  private boolean inQuotation;

  private Sentences(Words words) {
    this.words = words;
    this.text = words.text();
  }

  static BitSet startsOf(Words words) {
    return new Sentences(words).starts();
  }

  private BitSet starts() {
    BitSet starts = new BitSet(words.count());
    int stop = NONE;
    for (int word = 0; word < words.count(); word++) {
      int lineEnds = word == 0 ? 0 : lineEndsBefore(word);
      if (word == 0 || lineEnds > 1) {
        starts.set(word);
        inQuotation = false;
        stop = NONE;
      } else if (stop != NONE && !closes(word)) {
        starts.set(word, startsAfter(stop, word));
        stop = NONE;
      }
      if (lineEnds == 1 && (isBullet(word) || followsHeading(word))) {
        starts.set(word);
      }
      inQuotation ^= isDoubleQuote(words.first(word));
      if (isStop(text.charAt(words.end(word) - 1)) && !endsListNumber(word, starts)) {
        stop = word;
      }
    }
    return starts;
  }

  /** Whether a word after a stop still belongs to the sentence that the stop ends. */
  private boolean closes(int word) {
    int c = words.first(word);
    if (isDoubleQuote(c) || isApostrophe(c) || c == '_' || c == '*') {
      boolean leadsWord = words.isAttached(word + 1) && isWordPart(words.first(word + 1));
      boolean standsAlone = !words.isAttached(word + 1) && isDoubleQuote(c);
      return words.isAttached(word) ? !leadsWord || inQuotation : standsAlone && inQuotation;
    }
    return Character.getType(c) == Character.END_PUNCTUATION || (isStop(c) && !hasLetters(word));
  }

  private boolean startsAfter(int stop, int word) {
    if (",;:".indexOf(words.first(word)) >= 0) {
      return false;
    }
    int lead = word;
    while (lead + 1 < words.count() && lead - word < MARKS_BEFORE_A_WORD && !hasLetters(lead)) {
      lead++;
    }
    String mark = words.form(stop);
    if (hasLetters(stop)) {
      return Abbreviations.endsSentence(mark, words.form(lead));
    }
    if (mark.equals("…") || mark.equals("...") || isSpacedEllipsis(stop)) {
      return Character.isUpperCase(words.first(lead)) && !words.form(lead).equals("I");
    }
    // Lower case goes on after "Why?" or alas!, but after a bare full stop it is casual writing.
    return !Character.isLowerCase(words.first(lead)) || (mark.equals(".") && lead == stop + 1);
  }

  private boolean isSpacedEllipsis(int stop) {
    return stop > 0 && words.first(stop) == '.' && words.form(stop - 1).equals(".");
  }

  private boolean hasLetters(int word) {
    int first = words.first(word);
    boolean isElision =
        words.end(word) - words.begin(word) > 1
            && (isApostrophe(first) || first == '.')
            && isWordPart(text.charAt(words.begin(word) + 1));
    return isWordPart(first) || isElision;
  }

  /** The full stop of a "2." that opens a sentence. */
  private boolean endsListNumber(int word, BitSet starts) {
    return words.isAttached(word)
        && starts.get(word - 1)
        && words.first(word) == '.'
        && Character.isDigit(words.first(word - 1))
        && words.end(word) - words.begin(word - 1) <= 3;
  }

  private boolean isBullet(int word) {
    return words.end(word) - words.begin(word) == 1
        && "•◦▪*-".indexOf(words.first(word)) >= 0
        && !words.isAttached(word + 1);
  }

  /** Wrapping fills its lines, so a line under half as long as the next was ended on purpose. */
  private boolean followsHeading(int word) {
    if (!hasLetters(word - 1)
        || text.charAt(words.end(word - 1) - 1) == '.'
        || !Abbreviations.isOpener(words.form(word))) {
      return false;
    }
    int above = words.end(word - 1);
    while (above > 0 && !isLineEnd(text.charAt(above - 1))) {
      above--;
    }
    int below = words.begin(word);
    while (below < text.length() && !isLineEnd(text.charAt(below))) {
      below++;
    }
    return words.end(word - 1) - above < (below - words.begin(word)) / 2;
  }

  private int lineEndsBefore(int word) {
    int others = 0;
    int returns = 0;
    for (int at = words.end(word - 1); at < words.begin(word); at++) {
      char c = text.charAt(at);
      if (c == '\r') {
        returns++;
      } else if (isLineEnd(c)) {
        others += c == Characters.PARAGRAPH_SEPARATOR ? 2 : 1;
      }
    }
    // Beside a line feed, carriage returns are part of it, however many a conversion has left.
    return others > 0 ? others : returns;
  }
}
