package org.longcoref.gold;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/** Gathers a document from a format that has a word on each line and mentions in brackets. */
final class DocumentBuilder {
  /** A document of one sentence that is longer than this was saved without its breaks. */
  private static final int LONGEST_LONE_SENTENCE = 100;

  private record Opening(int word, int line) {}

  private static final class Entity {
    final NavigableSet<Span> mentions = new TreeSet<>();
    final Deque<Opening> open = new ArrayDeque<>(1);
    @Nullable String type;
  }

  private final String id;
  private final Lines lines;
  private final List<List<String>> sentences = new ArrayList<>();
  private final List<String> speakers = new ArrayList<>();
  private final Map<String, Entity> entities = new LinkedHashMap<>();
  private List<String> sentence = new ArrayList<>();
  private String speaker = "";
  private int wordCount;

  DocumentBuilder(String id, Lines lines) {
    this.id = id;
    this.lines = lines;
  }

  String id() {
    return id;
  }

  int wordCount() {
    return wordCount;
  }

  void addWord(String word) {
    if (word.isBlank()) {
      throw lines.malformed("the word is empty. Fill it in or remove the line.");
    }
    sentence.add(word);
    wordCount++;
  }

  /** Names the speaker of the sentence at hand, unless it has one. */
  void saidBy(String name) {
    if (speaker.isEmpty()) {
      speaker = speakerOrEmpty(name);
    }
  }

  void endSentence() {
    if (!sentence.isEmpty()) {
      sentences.add(sentence);
      speakers.add(speaker);
      sentence = new ArrayList<>();
      speaker = "";
    }
  }

  void open(String label, int word, @Nullable String type) {
    Entity entity = entities.computeIfAbsent(label, unseen -> new Entity());
    entity.open.push(new Opening(word, lines.number()));
    if (entity.type == null) {
      entity.type = type;
    }
  }

  /** Ends the entity's innermost open mention. One that covers no word is left out. */
  void close(String label, int word) {
    Entity entity = entities.get(label);
    if (entity == null || entity.open.isEmpty()) {
      throw lines.malformed(
          "a mention of entity %s ends, but none is open. Add its opening bracket."
              .formatted(Lines.quote(label)));
    }
    int first = entity.open.pop().word();
    if (first <= word) {
      entity.mentions.add(new Span(first, word));
    }
  }

  LabelledDocument build() {
    endSentence();
    List<LabelledDocument.Entity> labelled = new ArrayList<>();
    entities.forEach(
        (label, entity) -> {
          if (!entity.open.isEmpty()) {
            throw lines.malformed(
                entity.open.getLast().line(),
                "a mention of entity %s begins and never ends. Add its closing bracket."
                    .formatted(Lines.quote(label)));
          }
          if (!entity.mentions.isEmpty()) {
            labelled.add(new LabelledDocument.Entity(List.copyOf(entity.mentions), entity.type));
          }
        });
    return new LabelledDocument(document(id, sentences, speakers), List.copyOf(labelled));
  }

  static Document document(String id, List<List<String>> sentences, List<String> speakers) {
    boolean unspoken = speakers.stream().allMatch(String::isEmpty);
    if (sentences.size() == 1 && sentences.get(0).size() > LONGEST_LONE_SENTENCE) {
      List<List<String>> found = Splitter.sentencesOf(sentences.get(0));
      return Document.ofSentences(
          id, found, unspoken ? List.of() : Collections.nCopies(found.size(), speakers.get(0)));
    }
    return Document.ofSentences(id, sentences, unspoken ? List.of() : speakers);
  }

  /** Corpora write a dash or an underscore where no speaker is known. */
  static String speakerOrEmpty(String name) {
    String stripped = name.strip();
    return stripped.equals("-") || stripped.equals("_") ? "" : stripped;
  }
}
