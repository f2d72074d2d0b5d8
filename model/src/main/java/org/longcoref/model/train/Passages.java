package org.longcoref.model.train;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.longcoref.model.heads.Heads;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.LabelledDocument.Entity;
import org.longcoref.text.Span;

/**
 * Cuts documents into passages of one segment, so that a step's memory is the same for any length.
 */
final class Passages {
  private Passages() {}

  static List<LabelledDocument> of(List<LabelledDocument> documents, Heads heads) {
    List<LabelledDocument> passages = new ArrayList<>();
    for (LabelledDocument labelled : documents) {
      heads
          .segments(heads.wording(labelled.document()))
          .forEachRemaining(segment -> passages.add(excerpt(labelled, segment.words())));
    }
    return passages;
  }

  /**
   * Half the time, begins a little later: the model then meets many openings, at many positions.
   */
  static LabelledDocument varied(LabelledDocument passage, RandomGenerator random) {
    Document document = passage.document();
    if (random.nextBoolean()) {
      return passage;
    }
    int first = document.sentence(random.nextInt(1 + document.sentenceCount() / 4)).first();
    return excerpt(passage, new Span(first, document.wordCount() - 1));
  }

  private static LabelledDocument excerpt(LabelledDocument labelled, Span words) {
    Document whole = labelled.document();
    int offset = whole.begin(words.first());
    int firstSentence = whole.sentenceOf(words.first());
    int endSentence = whole.sentenceOf(words.last()) + 1;
    Document part =
        new Document(
            whole.id(),
            whole.text(words),
            IntStream.rangeClosed(words.first(), words.last())
                .map(word -> whole.begin(word) - offset)
                .toArray(),
            IntStream.rangeClosed(words.first(), words.last())
                .map(word -> whole.end(word) - offset)
                .toArray(),
            IntStream.range(firstSentence, endSentence)
                .map(sentence -> Math.max(0, whole.sentence(sentence).first() - words.first()))
                .toArray(),
            whole.speakers().isEmpty()
                ? List.of()
                : whole.speakers().subList(firstSentence, endSentence));
    List<Entity> entities = new ArrayList<>();
    for (Entity entity : labelled.entities()) {
      List<Span> inside =
          entity.mentions().stream()
              .filter(words::contains)
              .map(span -> new Span(span.first() - words.first(), span.last() - words.first()))
              .toList();
      if (!inside.isEmpty()) {
        entities.add(new Entity(inside, entity.type()));
      }
    }
    return new LabelledDocument(part, entities);
  }
}
