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

/**
 * A document a line: {@code sentences} of words, and {@code clusters} of [first, last] pairs; or
 * else {@link OffsetLabels}.
 */
final class JsonLinesReader {
  private static final ObjectReader JSON =
      new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final String PRECO = "mention_clusters";

  /** The fields that may hold the entities; the first that a row has is taken. */
  static final List<String> GOLD = List.of("clusters", PRECO);

  static final List<String> PREDICTED =
      List.of("predicted_clusters", "predict_clusters", "clusters", PRECO);

  private final Lines lines;
  private final List<String> clusterFields;

  JsonLinesReader(Lines lines, List<String> clusterFields) {
    this.lines = lines;
    this.clusterFields = clusterFields;
  }

  void read(Consumer<LabelledDocument> sink) {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (!line.isBlank()) {
        JsonNode row = parse(line);
        if (!row.has("sentences") && row.path("text").isTextual()) {
          sink.accept(OffsetLabels.read(idOf(row), row, clusterFields, lines));
        } else {
          Document document = documentOf(row);
          sink.accept(new LabelledDocument(document, entitiesOf(row, document.wordCount())));
        }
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
    if (row.hasNonNull("subtoken_map") || given.path(0).path(0).asText().equals("[CLS]")) {
      throw lines.malformed(
          "\"sentences\" holds an encoder's word pieces, and not words. Give the file that it was made from.");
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
    String field =
        clusterFields.stream().filter(row::has).findFirst().orElseThrow(this::badClusters);
    if (!row.get(field).isArray()) {
      throw badClusters();
    }
    int[] sentenceStarts = new int[row.get("sentences").size() + 1];
    for (int at = 1; at < sentenceStarts.length; at++) {
      sentenceStarts[at] = sentenceStarts[at - 1] + row.get("sentences").get(at - 1).size();
    }
    List<Entity> entities = new ArrayList<>();
    for (JsonNode cluster : row.get(field)) {
      if (!cluster.isArray()) {
        throw badClusters();
      }
      NavigableSet<Span> mentions = new TreeSet<>();
      cluster.forEach(
          mention ->
              mentions.add(
                  field.equals(PRECO)
                      ? precoSpanOf(mention, sentenceStarts)
                      : spanOf(mention, wordCount)));
      if (!mentions.isEmpty()) {
        entities.add(new Entity(List.copyOf(mentions), null));
      }
    }
    return List.copyOf(entities);
  }

  private Span precoSpanOf(JsonNode mention, int[] sentenceStarts) {
    int sentence = mention.path(0).asInt(-1);
    int start = mention.path(1).asInt(-1);
    int end = mention.path(2).asInt(-1);
    if (sentence < 0
        || sentence >= sentenceStarts.length - 1
        || start < 0
        || end <= start
        || end > sentenceStarts[sentence + 1] - sentenceStarts[sentence]) {
      throw lines.malformed(
          "the mention %s is not a sentence, a first word and an exclusive end within it."
              .formatted(Lines.quote(mention.toString())));
    }
    return new Span(sentenceStarts[sentence] + start, sentenceStarts[sentence] + end - 1);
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
