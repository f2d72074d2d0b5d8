package org.longcoref.text;

import static org.longcoref.text.Characters.isApostrophe;
import static org.longcoref.text.Characters.isCombining;
import static org.longcoref.text.Characters.isHyphen;
import static org.longcoref.text.Characters.isInvisible;
import static org.longcoref.text.Characters.isSpace;
import static org.longcoref.text.Characters.isWordPart;

import java.util.List;

/** Finds the words in a stretch of text, in one pass that looks no further than the next word. */
final class WordScanner {
  private static final List<String> ADDRESS_STARTS = List.of("http://", "https://", "www.");
  private static final String REPEATING_MARKS = ".-—_*=~#";
  private static final int LONGEST_LISTED_WORD = 12;

  private final Words words;
  private final String text;
  private final int limit;

  private WordScanner(Words words, int limit) {
    this.words = words;
    this.text = words.text();
    this.limit = limit;
  }

  /** Adds the words between two offsets. */
  static void scan(Words words, int from, int to) {
    WordScanner scanner = new WordScanner(words, to);
    int at = scanner.skipSpace(from);
    while (at < to) {
      at = scanner.skipSpace(scanner.take(at));
    }
  }

  /** Adds the word that begins here, or its parts if it has clitics, and returns its end. */
  private int take(int begin) {
    if (!isWordPart(at(begin))) {
      return add(begin, endOfMark(begin));
    }
    if (startsAddress(begin)) {
      return add(begin, endOfAddress(begin));
    }
    int end = endOfCompound(begin);
    if (at(end) == '.' && keepsFullStop(begin, end)) {
      return add(begin, end + 1);
    }
    Clitics.addParts(words, begin, end);
    return end;
  }

  private int add(int begin, int end) {
    words.add(begin, end);
    return end;
  }

  private int endOfCompound(int begin) {
    int part = begin;
    int end = endOfLetters(part);
    while (isWordPart(at(end + 1)) && joins(part, end)) {
      part = end + 1;
      end = endOfLetters(part);
    }
    return end;
  }

  private int endOfLetters(int begin) {
    int end = begin;
    int next = begin;
    for (int c = at(next); isWordPart(c) || isCombining(c) || isInvisible(c); c = at(next)) {
      next += Character.charCount(c);
      end = isInvisible(c) ? end : next;
    }
    return end;
  }

  /** Whether a mark between two runs of letters or digits leaves them one word. */
  private boolean joins(int part, int mark) {
    int c = at(mark);
    int after = at(mark + 1);
    boolean inNumber = Character.isDigit(at(mark - 1)) && Character.isDigit(after);
    return switch (c) {
      case ',', ':', '/' -> inNumber;
      case '_', '@' -> true;
      case '&' -> Character.isUpperCase(at(part)) && isShort(part, mark);
      case '.' -> inNumber || Character.isLowerCase(after) || joinsInitials(part, mark);
      default -> isHyphen(c) || isApostrophe(c);
    };
  }

  /** As in U.S and Ph.D, but not where a space is missing, as in "to.He". */
  private boolean joinsInitials(int part, int mark) {
    int end = endOfLetters(mark + 1);
    return Character.isUpperCase(at(part))
        && isShort(part, mark)
        && isShort(mark + 1, end)
        && (at(end) == '.' || Characters.letterCount(text, mark + 1, end) == 1);
  }

  private boolean isShort(int begin, int end) {
    return Characters.letterCount(text, begin, end) <= 2;
  }

  private boolean keepsFullStop(int begin, int end) {
    if (at(end + 1) == '.' || Characters.letterCount(text, begin, end) > LONGEST_LISTED_WORD) {
      return false;
    }
    int next = skipSpace(end + 1);
    int nextEnd = endOfLetters(next);
    boolean isInitial = at(nextEnd) == '.' && Characters.letterCount(text, next, nextEnd) == 1;
    return Abbreviations.keepsFullStop(
        words.count() == 0 ? "" : words.form(words.count() - 1),
        text.substring(begin, end),
        next == limit
            ? ""
            : text.substring(next, Math.max(next + 1, nextEnd + (isInitial ? 1 : 0))));
  }

  private boolean startsAddress(int begin) {
    if (at(begin) == 'h' || at(begin) == 'w') {
      for (String start : ADDRESS_STARTS) {
        if (text.startsWith(start, begin) && isWordPart(at(begin + start.length()))) {
          return true;
        }
      }
    }
    return false;
  }

  private int endOfAddress(int begin) {
    int end = begin;
    int next = begin;
    for (int c = at(next); isAddressPart(c); c = at(next)) {
      next += Character.charCount(c);
      end = isWordPart(c) || isCombining(c) || c == '/' ? next : end;
    }
    return end;
  }

  private static boolean isAddressPart(int c) {
    return isWordPart(c) || isCombining(c) || "/.:-_~%?=&#+@,;".indexOf(c) >= 0;
  }

  private int endOfMark(int begin) {
    int c = at(begin);
    int end = begin + Character.charCount(c);
    if (isApostrophe(c)) {
      return endOfElision(begin);
    } else if (c == '?' || c == '!') {
      while (at(end) == '?' || at(end) == '!') {
        end++;
      }
    } else if (c == '.' && Character.isDigit(at(end)) && (begin == 0 || isSpace(at(begin - 1)))) {
      return endOfLetters(end);
    } else if (REPEATING_MARKS.indexOf(c) >= 0) {
      while (at(end) == c) {
        end++;
      }
    } else if (isFlagLetter(c) && isFlagLetter(at(end))) {
      end += 2;
    }
    return endOfEmoji(end);
  }

  /** An apostrophe is a word by itself unless it stands for letters, as in 'em and 'tis. */
  private int endOfElision(int apostrophe) {
    int letters = apostrophe + 1;
    int end = endOfLetters(letters);
    boolean isQuoted = isApostrophe(at(end)) || isHyphen(at(end));
    return end - letters > LONGEST_LISTED_WORD || isQuoted
        ? letters
        : letters + Clitics.elidedLength(text.substring(letters, end));
  }

  private int endOfEmoji(int from) {
    int end = from;
    while (true) {
      int c = at(end);
      if (isCombining(c) || isSkinToneOrTag(c)) {
        end += Character.charCount(c);
      } else if (c == Characters.ZERO_WIDTH_JOINER
          && Character.getType(at(end + 1)) == Character.OTHER_SYMBOL) {
        end += 1 + Character.charCount(at(end + 1));
      } else {
        return end;
      }
    }
  }

  private static boolean isFlagLetter(int c) {
    return c >= 0x1F1E6 && c <= 0x1F1FF;
  }

  private static boolean isSkinToneOrTag(int c) {
    return (c >= 0x1F3FB && c <= 0x1F3FF) || (c >= 0xE0020 && c <= 0xE007F);
  }

  private int skipSpace(int from) {
    int next = from;
    while (next < limit && (isSpace(at(next)) || isInvisible(at(next)))) {
      next += Character.charCount(at(next));
    }
    return next;
  }

  /** The code point at an offset, or a space past the limit. */
  private int at(int offset) {
    if (offset >= limit) {
      return ' ';
    }
    return offset + 1 == limit ? text.charAt(offset) : text.codePointAt(offset);
  }
}
