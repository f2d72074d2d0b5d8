package org.longcoref.input.rows;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Lines.Line;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Source;

/**
 * Splits lines into cells, by RFC 4180.
 *
 * <p>It is written here because prose is full of quotation marks. At a mark that is never closed,
 * the libraries either stop or take the following rows into the cell. This one goes back, gives up
 * only that row, and reads on from the next line.
 */
final class CsvParser implements Source<CsvParser.Cells> {
  /** The separator of a file with one column. A line never holds it before its end. */
  static final char NO_SEPARATOR = '\n';

  private static final Pattern LIKE_A_TSV_ROW = Pattern.compile("\\S[^\\t\\r\\n]*+\\t");

  /** A row, by its first line; or what is wrong with it. */
  record Cells(long line, List<String> values, @Nullable Rejection fault) {
    long filled() {
      return values.stream().filter(value -> !value.isBlank()).count();
    }
  }

  private final Source<Line> lines;
  private final char separator;
  private final Deque<Line> returned = new ArrayDeque<>();
  private String text = "";
  private int at;
  private long rowLength;
  private @Nullable Rejection fault;

  CsvParser(Source<Line> lines, char separator) {
    this.lines = lines;
    this.separator = separator;
  }

  @Override
  public @Nullable Cells next() throws IOException {
    Line line = nextLine();
    if (line == null) {
      return null;
    }
    fault = line.fault();
    text = line.text();
    at = 0;
    rowLength = text.length();
    List<String> values = new ArrayList<>();
    do {
      int first = afterSpaces(text, at);
      boolean quoted = first < text.length() && text.charAt(first) == '"';
      String value = quoted ? quotedCell(first + 1) : null;
      // Scripts write TSV with no quoting at all, so there a mark may be just a mark.
      if (quoted && value == null && separator != '\t' && separator != NO_SEPARATOR) {
        return new Cells(line.number(), List.of(), badQuote());
      }
      values.add(value != null ? value : plainCell());
    } while (!endsLine(text, at++));
    return new Cells(line.number(), values, fault);
  }

  private String plainCell() {
    int from = at;
    while (!endsCell(text, at)) {
      at++;
    }
    return text.substring(from, at);
  }

  /** Null, with nothing consumed, if the cell is not closed as it should be. */
  private @Nullable String quotedCell(int from) throws IOException {
    StringBuilder cell = new StringBuilder();
    Deque<Line> taken = new ArrayDeque<>();
    String current = text;
    int position = from;
    long length = rowLength;
    boolean onlyRowsTaken = true;
    while (true) {
      int mark = current.indexOf('"', position);
      if (mark >= 0 && current.startsWith("\"", mark + 1)) {
        cell.append(current, position, mark + 1);
        position = mark + 2;
      } else if (mark >= 0) {
        int after = afterSpaces(current, mark + 1);
        if (!endsCell(current, after)
            || (separator == '\t' && !taken.isEmpty() && onlyRowsTaken && isRow(current, mark))) {
          break;
        }
        cell.append(current, position, mark);
        text = current;
        at = after;
        rowLength = length;
        for (Line line : taken) {
          fault = fault != null ? fault : line.fault();
        }
        return cell.toString();
      } else {
        onlyRowsTaken &= taken.isEmpty() || isRow(current, current.length());
        cell.append(current, position, current.length());
        Line line = nextLine();
        if (line == null) {
          break;
        }
        taken.push(line);
        length += line.text().length();
        if (line.text().isEmpty() || length > Rejection.MAX_BYTES) {
          break;
        }
        current = line.text();
        position = 0;
      }
    }
    taken.forEach(returned::push);
    return null;
  }

  /** In TSV, one row's opening mark and a later row's closing mark must not join the two. */
  private static boolean isRow(String line, int end) {
    return LIKE_A_TSV_ROW.matcher(line).region(0, end).lookingAt();
  }

  private @Nullable Line nextLine() throws IOException {
    return returned.isEmpty() ? lines.next() : returned.pop();
  }

  private int afterSpaces(String line, int from) {
    int position = from;
    while (separator != ' ' && position < line.length() && line.charAt(position) == ' ') {
      position++;
    }
    return position;
  }

  private boolean endsCell(String line, int position) {
    return endsLine(line, position) || line.charAt(position) == separator;
  }

  private static boolean endsLine(String line, int position) {
    return position >= line.length()
        || line.charAt(position) == '\n'
        || line.charAt(position) == '\r';
  }

  private static Rejection badQuote() {
    return new Rejection(
        Reason.BROKEN_ROW,
        "has a quoted cell that is not closed. Inside such a cell, write each \" as \"\".");
  }
}
