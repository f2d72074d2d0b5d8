package org.longcoref.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.longcoref.gold.GoldFormat;
import org.longcoref.gold.MalformedLineException;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.rows.Json;
import org.longcoref.text.LabelledDocument;

/** Documents that come with their own words, and perhaps labels, through the gold readers. */
final class PreSplit {

  private PreSplit() {}

  /** A row with `sentences`. */
  static InputRecord read(JsonNode row, JsonNode speakers, String id, String source)
      throws Rejection {
    ObjectNode labelled = Json.MAPPER.createObjectNode();
    for (String field : List.of("sentences", "subtoken_map", "clusters", "mention_clusters")) {
      if (row.hasNonNull(field)) {
        labelled.set(field, row.get(field));
      }
    }
    if (!labelled.has("clusters") && !labelled.has("mention_clusters")) {
      labelled.putArray("clusters");
    }
    if (speakers.isArray()) {
      labelled.set("speakers", speakers);
    } else if (speakers.isTextual()) {
      row.path("sentences").forEach(sentence -> labelled.withArray("speakers").add(speakers));
    }
    try {
      return InputRecord.of(id, source, parse(GoldFormat.JSONL, labelled.toString()).get(0));
    } catch (MalformedLineException e) {
      throw new Rejection(Reason.BROKEN_ROW, "is malformed: " + e.complaint());
    }
  }

  /**
   * Part of a file, whose first line has the given number. An unnamed document has no file name.
   */
  static List<LabelledDocument> read(GoldFormat format, String lines, long firstLine)
      throws Rejection {
    try {
      return parse(format, lines);
    } catch (MalformedLineException e) {
      throw new Rejection(
          Reason.BROKEN_ROW,
          "is malformed at line %d: %s".formatted(firstLine - 1 + e.line(), e.complaint()));
    }
  }

  private static List<LabelledDocument> parse(GoldFormat format, String lines) {
    List<LabelledDocument> documents = new ArrayList<>();
    format.read(new BufferedReader(new StringReader(lines)), "", documents::add);
    return documents;
  }
}
