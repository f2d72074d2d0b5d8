package org.longcoref.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.rows.Fields;
import org.longcoref.text.Turn;

/** Builds one document from the texts and speakers of one or more rows. */
final class Turns {

  private final List<String> texts = new ArrayList<>();
  private final List<Turn> turns = new ArrayList<>();
  private long length;

  /** A row's text is a string or a list of them, with one speaker for all or one for each. */
  void add(JsonNode row, Fields fields) throws Rejection {
    JsonNode text = fields.text(row);
    if (text.isMissingNode()) {
      throw fields.missingText(Fields.namesIn(row), "");
    }
    if (Fields.scalar(text) == null) {
      throw new Rejection(Reason.NULL_TEXT, "has a null in place of its text.");
    }
    fields.refuseIfByColumn(row);
    List<String> said = new ArrayList<>();
    for (JsonNode part : parts(text)) {
      if (!part.isTextual() && Fields.scalar(part) != null) {
        throw new Rejection(
            Reason.BROKEN_ROW,
            "has a text that is not a string. Name another field with --text-column.");
      }
      said.add(part.isTextual() ? part.textValue() : "");
    }
    List<String> who = new ArrayList<>();
    for (JsonNode part : parts(fields.speakers(row))) {
      String name = Fields.scalar(part);
      who.add(name == null ? "" : name.strip());
    }
    if (who.size() > 1 && who.size() != said.size()) {
      if (fields.speakersAreAskedFor()) {
        throw new Rejection(
            Reason.BROKEN_ROW,
            "has %d speakers for %d texts. Give one, or one for each."
                .formatted(who.size(), said.size()));
      }
      // Unasked, this is most likely a list of those present.
      who.clear();
    }
    for (int turn = 0; turn < said.size(); turn++) {
      add(said.get(turn), who.isEmpty() ? "" : who.get(turn % who.size()));
    }
  }

  boolean isEmpty() {
    return texts.isEmpty();
  }

  InputRecord toRecord(String id, String source) {
    if (length > Rejection.MAX_BYTES) {
      return InputRecord.of(id, source, Rejection.tooLarge());
    }
    boolean anySpeaker = turns.stream().anyMatch(turn -> !turn.speaker().isEmpty());
    return InputRecord.of(
        id,
        source,
        texts.size() == 1 ? texts.get(0) : String.join(Turn.BETWEEN, texts),
        anySpeaker ? new Markup.Speakers(turns) : null);
  }

  private void add(String text, String speaker) {
    length += texts.isEmpty() ? 0 : Turn.BETWEEN.length();
    if (length <= Rejection.MAX_BYTES) {
      turns.add(new Turn((int) length, speaker));
      texts.add(text);
    }
    length += text.length();
  }

  private static Iterable<JsonNode> parts(JsonNode value) {
    return value.isArray() ? value : List.of(value);
  }
}
