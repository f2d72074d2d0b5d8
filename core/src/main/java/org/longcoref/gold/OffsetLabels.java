package org.longcoref.gold;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import org.longcoref.BadInputException;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/**
 * A row of raw {@code text} whose mentions are given by offsets in code points, as labelling tools
 * give them.
 */
final class OffsetLabels {
  /**
   * More of the mentions' edges than this inside words show that the offsets count something else.
   */
  private static final double MOST_INSIDE_WORDS = 0.2;

  private static final int FEW_EDGES = 2;

  private final Lines lines;
  private final Document document;
  private final int[] begins;
  private final int[] ends;
  private int edges;
  private int edgesInsideWords;

  private OffsetLabels(Document document, Lines lines) {
    this.lines = lines;
    this.document = document;
    begins =
        IntStream.range(0, document.wordCount())
            .map(word -> document.codePointOffset(document.begin(word)))
            .toArray();
    ends =
        IntStream.range(0, document.wordCount())
            .map(word -> document.codePointOffset(document.end(word)))
            .toArray();
  }

  static LabelledDocument read(String id, JsonNode row, List<String> clusterFields, Lines lines) {
    OffsetLabels labels = new OffsetLabels(Splitter.split(id, row.get("text").textValue()), lines);
    JsonNode given =
        Stream.concat(clusterFields.stream(), Stream.of("entities"))
            .map(row::path)
            .filter(JsonNode::isArray)
            .findFirst()
            .orElseThrow(labels::badLabels);
    List<LabelledDocument.Entity> entities =
        given.path(0).has("start_offset")
            ? labels.related(given, row.path("relations"))
            : labels.grouped(given);
    if (labels.edgesInsideWords > Math.max(FEW_EDGES, MOST_INSIDE_WORDS * labels.edges)) {
      throw lines.malformed(
          "%d of the mentions' %d edges fall inside words. Count characters from 0, as Python does, and end after the last one."
              .formatted(labels.edgesInsideWords, labels.edges));
    }
    return new LabelledDocument(labels.document, entities);
  }

  /** Each entity is a list of mentions, or an object with such a list and a type. */
  private List<LabelledDocument.Entity> grouped(JsonNode given) {
    List<LabelledDocument.Entity> entities = new ArrayList<>();
    for (JsonNode entity : given) {
      JsonNode mentions = entity.isArray() ? entity : entity.path("mentions");
      if (!mentions.isArray()) {
        throw badLabels();
      }
      if (!mentions.isEmpty()) {
        entities.add(entityOf(mentions, entity.path("type")));
      }
    }
    return entities;
  }

  /** doccano lists mentions, and relations between pairs of them. */
  private List<LabelledDocument.Entity> related(JsonNode mentions, JsonNode relations) {
    Map<String, JsonNode> byId = new LinkedHashMap<>();
    for (JsonNode mention : mentions) {
      if (!mention.hasNonNull("id") || byId.put(mention.get("id").asText(), mention) != null) {
        throw lines.malformed("each of \"entities\" needs an \"id\" of its own.");
      }
    }
    UnionFind<String> groups = new UnionFind<>(byId.keySet());
    for (JsonNode relation : relations) {
      List<String> pair =
          List.of(relation.path("from_id").asText(), relation.path("to_id").asText());
      if (!byId.keySet().containsAll(pair)) {
        throw lines.malformed(
            "the relation %s does not join two of \"entities\" by \"from_id\" and \"to_id\"."
                .formatted(Lines.quote(relation.toString())));
      }
      groups.union(pair.get(0), pair.get(1));
    }
    Map<String, List<JsonNode>> byGroup = new LinkedHashMap<>();
    byId.forEach(
        (id, mention) ->
            byGroup.computeIfAbsent(groups.find(id), first -> new ArrayList<>()).add(mention));
    return byGroup.values().stream()
        .map(group -> entityOf(group, group.get(0).path("label")))
        .toList();
  }

  private LabelledDocument.Entity entityOf(Iterable<JsonNode> mentions, JsonNode type) {
    NavigableSet<Span> spans = new TreeSet<>();
    mentions.forEach(mention -> spans.add(spanOf(mention)));
    return new LabelledDocument.Entity(
        List.copyOf(spans), type.isTextual() ? type.textValue() : null);
  }

  /** The words that it touches: a selection by hand often takes in a space, or misses a letter. */
  private Span spanOf(JsonNode mention) {
    int begin = offset(mention, 0, "begin", "start", "start_offset");
    int end = offset(mention, 1, "end", "end_offset");
    int first = firstAbove(ends, begin);
    int last = firstAbove(begins, end - 1) - 1;
    if (begin < 0
        || end <= begin
        || end > document.codePointOffset(document.text().length())
        || last < first) {
      throw lines.malformed(
          "the mention [%d, %d] covers no word of the text, or runs past it. Count characters from 0, and end after the last one."
              .formatted(begin, end));
    }
    edges += 2;
    edgesInsideWords += (begin > begins[first] ? 1 : 0) + (end < ends[last] ? 1 : 0);
    return new Span(first, last);
  }

  private int offset(JsonNode mention, int place, String... names) {
    return Stream.concat(Stream.of(mention.path(place)), Stream.of(names).map(mention::path))
        .filter(JsonNode::isInt)
        .findFirst()
        .orElseThrow(this::badLabels)
        .intValue();
  }

  private static int firstAbove(int[] rising, int value) {
    int found = Arrays.binarySearch(rising, value);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private BadInputException badLabels() {
    return lines.malformed(
        "beside \"text\", \"clusters\" must be lists of [begin, end] in characters. Write it like [[[0, 3], [10, 13]]].");
  }
}
