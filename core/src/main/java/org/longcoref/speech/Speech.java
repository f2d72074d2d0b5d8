package org.longcoref.speech;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.outline.Marks;
import org.longcoref.outline.Outline;
import org.longcoref.outline.SpeechVerbs;
import org.longcoref.outline.Stretch;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Stretches that must have one speaker: those on either side of a "said Tom" within a sentence, and
 * the paragraphs of a long speech.
 *
 * @param parts their numbers in the outline
 * @param span from the first to the last
 */
record Speech(List<Integer> parts, Span span) {
  /** Takes stretches that have one parent, in order, and passes over turns and letters. */
  static List<Speech> of(List<Integer> siblings, Outline outline) {
    List<Speech> speeches = new ArrayList<>();
    for (int number : siblings) {
      Stretch stretch = outline.stretches().get(number);
      Speech last = speeches.isEmpty() ? null : speeches.get(speeches.size() - 1);
      if (stretch.kind() != Stretch.Kind.SPEECH) {
        continue;
      }
      if (last != null && (stretch.resumes() || goesOn(last.span, stretch.span(), outline))) {
        last.parts.add(number);
        speeches.set(
            speeches.size() - 1,
            new Speech(last.parts, new Span(last.span.first(), stretch.span().last())));
      } else {
        speeches.add(new Speech(new ArrayList<>(List.of(number)), stretch.span()));
      }
    }
    return speeches;
  }

  boolean has(int stretch) {
    return Collections.binarySearch(parts, stretch) >= 0;
  }

  private static boolean goesOn(Span before, Span after, Outline outline) {
    Marks marks = outline.marks();
    Document document = marks.document();
    int gap = after.first() - before.last() - 1;
    return gap > 1
        && gap < 20
        && after.length() > 1
        && document.sentenceOf(before.last()) == document.sentenceOf(after.first())
        && marks.isPause(after.first() - 1)
        && (!marks.isCapitalised(after.first() + 1) || marks.first(before.last() - 1) == ',')
        && IntStream.range(before.last() + 1, after.first())
                .filter(word -> SpeechVerbs.isOne(marks.lower(word)))
                .count()
            <= 1;
  }
}
