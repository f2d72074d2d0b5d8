package org.longcoref.input.rows;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Lines;
import org.longcoref.input.Lines.Line;
import org.longcoref.input.Source;

/** JSON with an object to a line, so that a broken line costs only itself. */
public final class JsonLines implements Source<TableRow> {
  /** An array, unless an object begins the line after its end. */
  private static final Pattern ARRAY = Pattern.compile("\\s*+\\[(?![^\\r\\n]*][\\r\\n]++\\{)");

  private final Lines lines;

  public JsonLines(Lines lines) {
    this.lines = lines;
  }

  /** Whether a file that begins so has an object to a line. People name both kinds .json. */
  public static boolean fits(String head) {
    return !ARRAY.matcher(head).lookingAt() && !isSpread(head);
  }

  /** Whether the first value goes on, validly, past its first line. */
  private static boolean isSpread(String head) {
    try (JsonParser parser = Json.MAPPER.createParser(head)) {
      parser.nextToken();
      int firstLine = parser.currentTokenLocation().getLineNr();
      while (!parser.getParsingContext().inRoot() && parser.nextToken() != null) {
        JsonLocation place = parser.currentTokenLocation();
        if (place.getLineNr() > firstLine) {
          // After a line that is cut at a colon, the next row would pass for the field's value.
          return !parser.isExpectedStartObjectToken()
              || place.getColumnNr() > 1
              || parser.getParsingContext().getParent().inArray();
        }
      }
      return false;
    } catch (IOException brokenFirstLine) {
      return false;
    }
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    for (Line line = lines.next(); line != null; line = lines.next()) {
      if (line.fault() != null) {
        return TableRow.broken(
            line.number(), line.text().isEmpty() ? Json.tooLarge() : line.fault());
      }
      String json = line.text().trim();
      if (!json.isEmpty()) {
        return parse(
            line.number(), json.endsWith(",") ? json.substring(0, json.length() - 1) : json);
      }
    }
    return null;
  }

  private static TableRow parse(long line, String json) {
    try {
      return Json.row(line, Json.WHOLE_VALUE.readTree(json));
    } catch (JsonProcessingException e) {
      return TableRow.broken(line, Json.rejection(e));
    }
  }
}
