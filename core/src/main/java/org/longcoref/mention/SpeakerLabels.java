package org.longcoref.mention;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Finds the "Ada" of "Ada: I fixed it", which is a mention whatever a model makes of it. */
public final class SpeakerLabels {
  /** Room for a time stamp and markup. */
  private static final int MAX_WORDS_BEFORE = 8;

  private static final String AFTER_LABEL = ":(*";

  private SpeakerLabels() {}

  /** The labels that lie within these words. */
  public static List<Span> in(Document document, Span words) {
    List<Span> labels = new ArrayList<>();
    int last = document.speakers().isEmpty() ? -1 : document.sentenceOf(words.last());
    for (int sentence = document.sentenceOf(words.first()); sentence <= last; sentence++) {
      String speaker = document.speaker(sentence);
      Span label = speaker == null ? null : find(document, document.sentence(sentence), speaker);
      if (label != null && words.contains(label)) {
        labels.add(label);
      }
    }
    return labels;
  }

  private static @Nullable Span find(Document document, Span sentence, String speaker) {
    int latest = Math.min(sentence.last(), sentence.first() + MAX_WORDS_BEFORE);
    for (int first = sentence.first(); first <= latest; first++) {
      if (document.text().startsWith(speaker, document.begin(first))) {
        int end = document.begin(first) + speaker.length();
        int last = first;
        while (last < sentence.last() && document.end(last) < end) {
          last++;
        }
        boolean isLabel =
            last < sentence.last()
                && document.end(last) == end
                && AFTER_LABEL.indexOf(document.word(last + 1).charAt(0)) >= 0;
        return isLabel ? new Span(first, last) : null;
      }
    }
    return null;
  }
}
