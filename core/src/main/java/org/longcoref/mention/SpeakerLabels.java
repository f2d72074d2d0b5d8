package org.longcoref.mention;

import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Finds the "Ada" of "Ada: I fixed it", which is a mention whatever a model makes of it. */
public final class SpeakerLabels {
  private SpeakerLabels() {}

  /** The labels that lie within these words. */
  public static List<Span> in(Document document, Span words) {
    int last = document.speakers().isEmpty() ? -1 : document.sentenceOf(words.last());
    return IntStream.rangeClosed(document.sentenceOf(words.first()), last)
        .mapToObj(document::label)
        .filter(label -> label != null && words.contains(label))
        .toList();
  }
}
