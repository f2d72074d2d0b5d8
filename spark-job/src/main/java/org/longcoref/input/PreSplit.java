package org.longcoref.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.longcoref.BadInputException;
import org.longcoref.gold.GoldFormat;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.text.LabelledDocument;

/** Documents that come with their own words, and perhaps labels, through the gold readers. */
final class PreSplit {
  private static final Pattern COMPLAINT = Pattern.compile(", line (\\d+): (.*)", Pattern.DOTALL);

  private PreSplit() {}

  /** A row with `sentences`. */
  static InputRecord read(JsonNode row, JsonNode speakers, String id, String source)
      throws Rejection {
    ObjectNode labelled = Json.MAPPER.createObjectNode();
    labelled.set("sentences", row.path("sentences"));
    labelled.set(
        "clusters", row.hasNonNull("clusters") ? row.get("clusters") : labelled.arrayNode());
    if (speakers.isArray()) {
      labelled.set("speakers", speakers);
    } else if (speakers.isTextual()) {
      row.path("sentences").forEach(sentence -> labelled.withArray("speakers").add(speakers));
    }
    try {
      return InputRecord.of(id, source, parse(GoldFormat.JSONL, labelled.toString()).get(0));
    } catch (BadInputException e) {
      Matcher complaint = COMPLAINT.matcher(String.valueOf(e.getMessage()));
      String cause = complaint.matches() ? complaint.group(2) : e.getMessage();
      throw new Rejection(Reason.BROKEN_ROW, "is malformed: " + cause);
    }
  }

  /**
   * Part of a file, whose first line has the given number. An unnamed document has no file name.
   */
  static List<LabelledDocument> read(GoldFormat format, String lines, long firstLine)
      throws Rejection {
    try {
      return parse(format, lines);
    } catch (BadInputException e) {
      Matcher complaint = COMPLAINT.matcher(String.valueOf(e.getMessage()));
      throw new Rejection(
          Reason.BROKEN_ROW,
          complaint.matches()
              ? "is malformed at line %d: %s"
                  .formatted(firstLine - 1 + Long.parseLong(complaint.group(1)), complaint.group(2))
              : "is malformed: " + e.getMessage());
    }
  }

  private static List<LabelledDocument> parse(GoldFormat format, String lines) {
    List<LabelledDocument> documents = new ArrayList<>();
    format.read(new BufferedReader(new StringReader(lines)), "", documents::add);
    return documents;
  }
}
