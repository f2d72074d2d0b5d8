package org.longcoref.model.train;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** Generated stories so plain that a toy encoder can learn them. */
public final class Stories {
  private static final List<String> NAMES = List.of("A", "B", "C", "D", "E");
  private static final List<String> VERBS = List.of("met", "saw", "fed");

  private Stories() {}

  public static List<LabelledDocument> of(int count, int sentences, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(number -> story("story" + number, sentences, random))
        .toList();
  }

  /** "I" is whoever began the sentence before. */
  private static LabelledDocument story(String id, int length, Random random) {
    List<List<String>> sentences = new ArrayList<>();
    Map<String, List<Span>> mentions = new LinkedHashMap<>();
    String subject = "";
    for (int number = 0; number < length; number++) {
      boolean again = number > 0 && random.nextInt(3) == 0;
      subject = again ? subject : NAMES.get(random.nextInt(NAMES.size()));
      sentences.add(List.of(again ? "I" : subject, VERBS.get(random.nextInt(VERBS.size())), "."));
      mentions
          .computeIfAbsent(subject, name -> new ArrayList<>())
          .add(new Span(3 * number, 3 * number));
    }
    List<LabelledDocument.Entity> entities = new ArrayList<>();
    mentions.forEach(
        (name, spans) ->
            entities.add(
                new LabelledDocument.Entity(spans, name.equals("A") ? "place" : "person")));
    return new LabelledDocument(Document.ofSentences(id, sentences, List.of()), entities);
  }
}
