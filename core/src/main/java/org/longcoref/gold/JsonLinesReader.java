package org.longcoref.gold;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.longcoref.BadInputException;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.LabelledDocument.Entity;
import org.longcoref.text.Span;

/** A document a line: {@code sentences} of words, and {@code clusters} of [first, last] pairs. */
final class JsonLinesReader {
  private static final ObjectReader JSON =
      new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Lines lines;

  JsonLinesReader(Lines lines) {
    this.lines = lines;
  }

  void read(Consumer<LabelledDocument> sink) {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (!line.isBlank()) {
        JsonNode row = parse(line);
        Document document = documentOf(row);
        sink.accept(new LabelledDocument(document, entitiesOf(row, document.wordCount())));
      }
    }
  }

  private JsonNode parse(String line) {
    try {
      return JSON.readTree(line);
    } catch (JsonProcessingException e) {
      throw lines.malformed("this is not valid JSON. Write one whole object on each line.");
    }
  }

  private Document documentOf(JsonNode row) {
    JsonNode given = row.path("sentences");
    if (!given.isArray()) {
      throw badSentences();
    }
    JsonNode givenSpeakers = row.path("speakers");
    if (row.hasNonNull("speakers")
        && !(givenSpeakers.isArray()
            && (givenSpeakers.isEmpty() || givenSpeakers.size() == given.size()))) {
      throw lines.malformed(
          "\"speakers\" does not match \"sentences\". Give one for each sentence.");
    }
    List<List<String>> sentences = new ArrayList<>();
    List<String> speakers = new ArrayList<>();
    for (int at = 0; at < given.size(); at++) {
      List<String> words = wordsOf(given.get(at));
      if (!words.isEmpty()) {
        sentences.add(words);
        speakers.add(speakerOf(givenSpeakers.path(at)));
      }
    }
    return DocumentBuilder.document(idOf(row), sentences, speakers);
  }

  private List<String> wordsOf(JsonNode sentence) {
    if (!sentence.isArray()) {
      throw badSentences();
    }
    List<String> words = new ArrayList<>();
    for (JsonNode word : sentence) {
      if (!word.isTextual() || word.textValue().isEmpty()) {
        throw badSentences();
      }
      words.add(word.textValue());
    }
    return words;
  }

  /** The OntoNotes scripts repeat a sentence's speaker for each of its words. */
  private static String speakerOf(JsonNode given) {
    JsonNode name = given.isArray() ? given.path(0) : given;
    return name.isNull() ? "" : DocumentBuilder.speakerOrEmpty(name.asText());
  }

  private String idOf(JsonNode row) {
    for (String field : List.of("id", "doc_id", "doc_key")) {
      if (row.hasNonNull(field) && row.get(field).isValueNode()) {
        return row.get(field).asText();
      }
    }
    return lines.fileName() + ":" + lines.number();
  }

  private List<Entity> entitiesOf(JsonNode row, int wordCount) {
    if (!row.path("clusters").isArray()) {
      throw badClusters();
    }
    List<Entity> entities = new ArrayList<>();
    for (JsonNode cluster : row.get("clusters")) {
      if (!cluster.isArray()) {
        throw badClusters();
      }
      NavigableSet<Span> mentions = new TreeSet<>();
      cluster.forEach(mention -> mentions.add(spanOf(mention, wordCount)));
      if (!mentions.isEmpty()) {
        entities.add(new Entity(List.copyOf(mentions), null));
      }
    }
    return List.copyOf(entities);
  }

  private Span spanOf(JsonNode mention, int wordCount) {
    if (mention.size() != 2 || !mention.path(0).isInt() || !mention.path(1).isInt()) {
      throw badClusters();
    }
    int first = mention.get(0).intValue();
    int last = mention.get(1).intValue();
    if (first < 0 || last < first || last >= wordCount) {
      throw lines.malformed(
          "the mention [%d, %d] is not within the document's %d words. Count from 0, and include the last word."
              .formatted(first, last, wordCount));
    }
    return new Span(first, last);
  }

  private BadInputException badSentences() {
    return lines.malformed(
        "\"sentences\" is not lists of words. Write it like [[\"Ann\", \"left\", \".\"]].");
  }

  private BadInputException badClusters() {
    return lines.malformed(
        "\"clusters\" is not lists of [first word, last word]. Write it like [[[0, 0], [3, 4]]].");
  }
}
