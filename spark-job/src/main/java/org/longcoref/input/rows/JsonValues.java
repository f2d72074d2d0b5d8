package org.longcoref.input.rows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Source;

/** JSON laid out in any way: an array of objects, or objects in turn. It is read as a stream. */
public final class JsonValues implements Source<TableRow> {
  private final JsonParser parser;
  private long charactersInValue;
  private long lastLine;
  private int onLine;
  private boolean broken;

  public JsonValues(Reader characters) throws IOException {
    parser =
        Json.MAPPER.createParser(
            new ProxyReader(characters) {
              @Override
              protected void afterRead(int count) throws Rejection {
                charactersInValue += count;
                if (charactersInValue > Rejection.MAX_BYTES) {
                  throw Json.tooLarge();
                }
              }
            });
  }

  /** Takes a file of just {"documents": [...]}, under any such name, for its documents. */
  public static Source<TableRow> unwrapping(Source<TableRow> rows, Fields fields)
      throws IOException {
    List<TableRow> ahead = new ArrayList<>();
    TableRow first = rows.next();
    TableRow second;
    try {
      second = first == null ? null : rows.next();
    } catch (IOException damage) {
      return Source.of(List.of(Objects.requireNonNull(first)))
          .then(
              () -> {
                throw damage;
              });
    }
    if (first != null) {
      JsonNode documents = second == null ? fields.documentsIn(first.fields()) : null;
      if (documents == null) {
        ahead.add(first);
      } else {
        for (JsonNode document : documents) {
          TableRow row = Json.row(0, document);
          ahead.add(
              new TableRow(first.place() + "#" + (ahead.size() + 1), row.fields(), row.fault()));
        }
      }
    }
    if (second != null) {
      ahead.add(second);
    }
    return Source.of(ahead).then(rows);
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    if (broken) {
      return null;
    }
    try {
      charactersInValue = 0;
      JsonToken token = parser.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot())) {
        token = parser.nextToken();
      }
      if (token == null) {
        return null;
      }
      long line = parser.currentTokenLocation().getLineNr();
      return placed(line, Json.row(line, Json.MAPPER.readTree(parser)));
    } catch (JsonProcessingException e) {
      return stop(Json.rejection(e));
    } catch (Rejection e) {
      return stop(e);
    }
  }

  /** There is no telling where the next document begins. */
  private TableRow stop(Rejection cause) {
    broken = true;
    long line = parser.currentLocation().getLineNr();
    Reason reason = cause.reason() == Reason.BROKEN_ROW ? Reason.DAMAGED_FILE : cause.reason();
    Rejection fault =
        new Rejection(reason, cause.getMessage() + " The rest of the file is not read.");
    return placed(line, TableRow.broken(line, fault));
  }

  private TableRow placed(long line, TableRow row) {
    onLine = line == lastLine ? onLine + 1 : 1;
    lastLine = line;
    return onLine == 1 ? row : new TableRow(line + "#" + onLine, row.fields(), row.fault());
  }
}
