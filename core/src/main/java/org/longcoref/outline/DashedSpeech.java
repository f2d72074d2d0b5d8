package org.longcoref.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.longcoref.text.Span;

/**
 * Finds speech that a dash opens. No mark closes it, so it ends at its tag or with its paragraph.
 */
final class DashedSpeech {
  private static final Pattern SPOKEN = Pattern.compile("(?i)[?!]|\\b(i|me|my|you|your|we)\\b");

  private DashedSpeech() {}

  static List<Stretch> in(Marks marks, Paragraphs paragraphs) {
    List<Span> dashed =
        IntStream.range(0, paragraphs.count())
            .mapToObj(paragraphs::get)
            .filter(
                words ->
                    words.length() > 2
                        && marks.isDash(words.first())
                        && marks.isCapitalised(words.first() + 1)
                        && marks.isPause(words.last()))
            .toList();
    // A list has dashes too, but neither tags nor talk.
    long talk =
        dashed.stream()
            .filter(
                words ->
                    tagIn(marks, words) >= 0 || SPOKEN.matcher(marks.document().text(words)).find())
            .count();
    List<Stretch> found = new ArrayList<>();
    if (2 * talk >= dashed.size()) {
      dashed.forEach(paragraph -> read(marks, paragraph, found));
    }
    return found;
  }

  private static void read(Marks marks, Span paragraph, List<Stretch> found) {
    int tag = tagIn(marks, paragraph);
    if (tag < 0) {
      found.add(Stretch.speech(paragraph, false));
      return;
    }
    found.add(Stretch.speech(new Span(paragraph.first(), tag - 1), false));
    int end = tag;
    while (end < paragraph.last()
        && (!marks.isPause(end)
            || marks.lower(end + 1).endsWith("ing")
            || marks.isPause(end + 1))) {
      end++;
    }
    if (end < paragraph.last()) {
      Span rest = new Span(end + 1, paragraph.last());
      if (marks.isDash(tag - 1) || SPOKEN.matcher(marks.document().text(rest)).find()) {
        found.add(Stretch.speech(rest, false));
      }
    }
  }

  private static int tagIn(Marks marks, Span paragraph) {
    return SpeechVerbs.firstTag(marks, paragraph.first() + 1, paragraph.last() + 1);
  }
}
