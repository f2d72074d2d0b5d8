package org.longcoref.speech;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;

/** Makes a document's conversations into examples. */
final class Examples {
  private Examples() {}

  static List<Fitting.Example> of(
      Links links,
      Outline outline,
      double weight,
      BiFunction<Speech, Clues.Of, Fitting.Labelled> label) {
    Speakers speakers = new Speakers(links, outline, null);
    List<Speech> speeches = speakers.speechesWithin(Outline.NARRATION);
    Clues clues = speakers.clues(speeches, Outline.NARRATION, speakers.narrator());
    List<Fitting.Example> examples = new ArrayList<>();
    for (int first = 0, end; first < speeches.size(); first = end) {
      end = Speakers.endOfConversation(speeches, first);
      examples.add(
          new Fitting.Example(
              IntStream.range(first, end)
                  .mapToObj(number -> label.apply(speeches.get(number), clues.of(number)))
                  .toList(),
              weight));
    }
    return examples;
  }
}
