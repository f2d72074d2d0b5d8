package org.longcoref.corpus;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Splitter;
import org.longcoref.text.Turn;

/** What an input says of a document beyond its text. It travels through Spark as one string. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
@JsonSubTypes({@JsonSubTypes.Type(Markup.Speakers.class), @JsonSubTypes.Type(Markup.Words.class)})
sealed interface Markup {
  ObjectMapper JSON = new ObjectMapper();

  LabelledDocument apply(String id, String text);

  static Markup parse(String json) {
    try {
      return JSON.readValue(json, Markup.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  default String toJson() {
    try {
      return JSON.writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Who speaks where. */
  record Speakers(List<Turn> turns) implements Markup {
    @Override
    public LabelledDocument apply(String id, String text) {
      return new LabelledDocument(Splitter.split(id, text, turns), List.of());
    }
  }

  /** The input's own words and sentences, with its labels if it has any. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a book has many words.
  record Words(
      int[] begins,
      int[] ends,
      int[] sentenceStarts,
      List<String> speakers,
      List<LabelledDocument.Entity> entities)
      implements Markup {
    static Words of(LabelledDocument labelled) {
      Document document = labelled.document();
      return new Words(
          IntStream.range(0, document.wordCount()).map(document::begin).toArray(),
          IntStream.range(0, document.wordCount()).map(document::end).toArray(),
          IntStream.range(0, document.sentenceCount())
              .map(sentence -> document.sentence(sentence).first())
              .toArray(),
          document.speakers(),
          labelled.entities());
    }

    @Override
    public LabelledDocument apply(String id, String text) {
      return new LabelledDocument(
          new Document(id, text, begins, ends, sentenceStarts, speakers), entities);
    }
  }
}
