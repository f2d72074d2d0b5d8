package org.longcoref.outline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Finds letters by their signatures: a name on a line of its own, after a farewell or at the end of
 * a quotation.
 */
final class Letters {
  private static final Pattern FAREWELL =
      Pattern.compile(
          "(?i)\\W*(?:(?:i am|i remain|believe me|ever|very|most|with|all|much|lots of|kind|best|warm|many)\\b[^.]{0,40}?)?"
              + "\\b(?:yours?|sincerely|faithfully|affectionately|respectfully|cordially|regards|love|wishes|thanks|best|cheers)\\b[^?]{0,50}");
  private static final Pattern GREETING =
      Pattern.compile(
          "\\W*(?:(?i:(?:my )?(?:dear|dearest|darling)|hi|hello) (?<name>[^,:!\\n]{1,40})|(?i:sirs?|madam|gentlemen))[,:!—-].*",
          Pattern.DOTALL);
  private static final int LONGEST_SIGNATURE = 7;
  private static final int LONGEST_LETTER = 4000;

  /** A text this short that ends in a signature is all one letter, greeting or none. */
  private static final int LONGEST_NOTE = 400;

  private final Marks marks;
  private final Document document;
  private final Paragraphs paragraphs;

  Letters(Marks marks, Paragraphs paragraphs) {
    this.marks = marks;
    this.document = marks.document();
    this.paragraphs = paragraphs;
  }

  /** The speech, with who signs it and whom it greets if it is a letter. */
  Stretch signed(Stretch speech) {
    int line = speech.span().last();
    while (line > speech.span().first() && !paragraphs.beginsLine(line)) {
      line--;
    }
    boolean ownLine =
        paragraphs.beginsLine(line) && (line > speech.span().first() || speech.resumes());
    Span name = ownLine ? nameOn(paragraphs.restOfLine(line)) : null;
    boolean signs =
        name != null
            && (followsFarewell(line)
                || (speech.resumes()
                    && line == speech.span().first()
                    && document.text(name).equals(document.text(name).toUpperCase(Locale.ROOT))));
    return signs ? new Stretch(speech.span(), speech.kind(), speech.resumes(), name, null) : speech;
  }

  /** Those that stand in no quotation marks. */
  List<Stretch> unquoted(BitSet quoted) {
    List<Stretch> found = new ArrayList<>();
    int greeting = -1;
    for (int word = 0; word < document.wordCount(); ) {
      Span line = paragraphs.restOfLine(word);
      word = line.last() + 1;
      if (quoted.get(line.first())) {
        continue;
      }
      Span name = nameOn(line);
      if (name != null && followsFarewell(line.first())) {
        int first =
            greeting >= 0 && line.last() - greeting < LONGEST_LETTER
                ? greeting
                : found.isEmpty() && document.wordCount() < LONGEST_NOTE ? 0 : -1;
        if (first >= 0) {
          found.add(
              new Stretch(
                  new Span(first, line.last()), Stretch.Kind.LETTER, false, name, greeted(first)));
        }
        greeting = -1;
      } else if (paragraphs.get(paragraphs.of(line.first())).first() == line.first()
          && greetingAt(line.first()).matches()) {
        greeting = line.first();
      }
    }
    return found;
  }

  private Matcher greetingAt(int word) {
    return GREETING.matcher(
        document.text(new Span(word, Math.min(document.wordCount() - 1, word + 12))));
  }

  private @Nullable Span greeted(int first) {
    Matcher greeting = greetingAt(first);
    if (!greeting.matches() || greeting.group("name") == null) {
      return null;
    }
    int last = first;
    while (document.end(last) < document.begin(first) + greeting.end("name")
        && last + 1 < document.wordCount()) {
      last++;
    }
    return new Span(first, last);
  }

  private boolean followsFarewell(int line) {
    int first = line - 1;
    while (first > 0 && !paragraphs.beginsLine(first) && line - first < 16) {
      first--;
    }
    return first >= 0
        && paragraphs.beginsLine(first)
        && FAREWELL.matcher(document.text(new Span(first, line - 1))).matches();
  }

  private @Nullable Span nameOn(Span line) {
    if (line.length() > LONGEST_SIGNATURE) {
      return null;
    }
    int[] words = IntStream.rangeClosed(line.first(), line.last()).filter(marks::isWord).toArray();
    boolean isName =
        words.length > 0
            && IntStream.of(words)
                .allMatch(
                    word -> marks.isCapitalised(word) || marks.lower(word).matches("de|van|von"));
    return isName ? new Span(words[0], words[words.length - 1]) : null;
  }
}
