package org.longcoref.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/** The turns of a document whose sentences have speakers, less their labels and headers. */
final class GivenTurns {
  private static final Set<String> HEADERS = WordList.of("to cc bcc subject sent date");
  private static final Pattern LABEL_REST =
      Pattern.compile(
          "\\h*+(?:[(\\[][^()\\[\\]\\n]{1,40}[)\\]])?[*\\h]*+(?:[:>.]\\**+|to\\h[^:\\n]{1,60}:|[\"\\]<\\[(\\d].*+|wrote:)");

  private GivenTurns() {}

  static List<Stretch> in(Marks marks, Paragraphs paragraphs) {
    Document document = marks.document();
    List<Stretch> turns = new ArrayList<>();
    int sentences = document.speakers().size();
    for (int sentence = 0; sentence < sentences; ) {
      String speaker = document.speaker(sentence);
      Span label = document.label(sentence);
      int first = document.sentence(sentence).first();
      do {
        sentence++;
      } while (sentence < sentences
          && Objects.equals(speaker, document.speaker(sentence))
          && document.label(sentence) == null);
      int last = document.sentence(sentence - 1).last();
      Span to = null;
      if (label != null) {
        int labelEnd = document.end(label.last());
        Matcher rest = LABEL_REST.matcher(document.text()).region(labelEnd, document.end(last));
        labelEnd = rest.lookingAt() ? rest.end() : labelEnd;
        first = label.last() + 1;
        while (first <= last && document.begin(first) < labelEnd) {
          first++;
        }
        while (first + 1 < last
            && paragraphs.beginsLine(first)
            && HEADERS.contains(marks.lower(first))
            && marks.first(first + 1) == ':') {
          Span line = paragraphs.restOfLine(first);
          to = marks.lower(first).equals("to") ? line : to;
          first = line.last() + 1;
        }
      }
      if (speaker != null && first <= last) {
        turns.add(new Stretch(new Span(first, last), Stretch.Kind.TURN, false, label, to));
      }
    }
    return turns;
  }
}
