package org.longcoref.input.rows;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Lines.Line;
import org.longcoref.input.Quoting;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Source;

/**
 * Splits lines into cells, by RFC 4180.
 *
 * <p>It is written here because prose is full of quotation marks. At a mark that is never closed,
 * the libraries either stop or take the following rows into the cell. This one goes back, gives up
 * only that row, and reads on from the next.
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
  private final @Nullable Quoting quoting;

  /** Scripts write TSV with no quoting at all, so there a mark may be just a mark. */
  private final boolean mayBeUnquoted;

  private final Deque<Line> returned = new ArrayDeque<>();
  private String text = "";
  private int at;
  private long rowLength;
  private @Nullable Rejection fault;

  CsvParser(Source<Line> lines, char separator, @Nullable Quoting quoting) {
    this.lines = lines;
    this.separator = separator;
    this.quoting = quoting;
    this.mayBeUnquoted = quoting == null && (separator == '\t' || separator == NO_SEPARATOR);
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
    if (text.isEmpty() && fault != null) {
      return broken(line, fault, quoting != Quoting.NONE && !mayBeUnquoted);
    }
    List<String> values = new ArrayList<>();
    do {
      int first = afterSpaces(text, at);
      boolean quoted = quoting != Quoting.NONE && text.startsWith("\"", first);
      String value = quoted ? quotedCell(first + 1) : null;
      if (quoted && value == null && !mayBeUnquoted) {
        return broken(line, fault != null ? fault : badQuote(), hasOddMarks(text));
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
    while (true) {
      int mark = copyUpToMark(current, position, cell);
      if (mark >= 0) {
        int after = afterSpaces(current, mark + 1);
        if (!endsCell(current, after)) {
          fault = quoting == null && current.startsWith("\\", mark - 1) ? backslashes() : fault;
          break;
        }
        if (mayBeUnquoted && separator == '\t' && joinsRows(cell, taken, mark)) {
          break;
        }
        text = current;
        at = after;
        rowLength = length;
        taken.forEach(line -> fault = fault != null ? fault : line.fault());
        return cell.toString();
      }
      Line line = nextLine();
      if (line == null) {
        break;
      }
      taken.push(line);
      length += line.text().length();
      if (line.text().isEmpty() || length > Rejection.MAX_BYTES) {
        return passOverlongCell(line);
      }
      current = line.text();
      position = 0;
    }
    taken.forEach(returned::push);
    return null;
  }

  /** Undoes escapes as it goes. Gives the first mark that is not escaped, or -1. */
  private int copyUpToMark(String line, int from, StringBuilder cell) {
    for (int position = from; position < line.length(); position++) {
      char character = line.charAt(position);
      boolean escape = quoting == Quoting.BACKSLASH && character == '\\';
      if (((escape || character == '"') && line.startsWith("\"", position + 1))
          || (escape && line.startsWith("\\", position + 1))) {
        character = line.charAt(++position);
      } else if (character == '"') {
        return position;
      }
      cell.append(character);
    }
    return -1;
  }

  /** Its lines cannot be kept to go back to, so the error says how far it reaches. */
  private String passOverlongCell(Line from) throws IOException {
    long last = from.number();
    text = "";
    at = 0;
    for (Line line = from; line != null; line = nextLine()) {
      last = line.number();
      int mark = copyUpToMark(line.text(), 0, new StringBuilder());
      if (mark >= 0) {
        text = line.text();
        at = mark + 1;
        plainCell();
        break;
      }
    }
    fault = reaching(Rejection.tooLarge(), last);
    return "";
  }

  /** In TSV, one row's opening mark and a later row's closing mark must not join the two. */
  private boolean joinsRows(StringBuilder cell, Deque<Line> taken, int closingMark) {
    if (taken.isEmpty() || cell.indexOf("\t") < 0) {
      return false;
    }
    List<String> later = taken.stream().map(Line::text).filter(line -> !line.isBlank()).toList();
    int tabs = StringUtils.countMatches(text, '\t');
    return later.stream().allMatch(line -> StringUtils.countMatches(line, '\t') == tabs)
        || (LIKE_A_TSV_ROW.matcher(later.get(0)).region(0, closingMark).lookingAt()
            && later.stream().allMatch(line -> LIKE_A_TSV_ROW.matcher(line).lookingAt()));
  }

  /** If a cell may be open, the lines up to its closing mark go with it, and do not become rows. */
  private Cells broken(Line first, Rejection why, boolean open) throws IOException {
    Deque<Line> taken = new ArrayDeque<>();
    long length = 0;
    for (Line line = open ? nextLine() : null; line != null; line = nextLine()) {
      taken.push(line);
      length += line.text().length();
      boolean odd = hasOddMarks(line.text());
      if (odd && closesACell(line.text())) {
        return new Cells(first.number(), List.of(), reaching(why, line.number()));
      }
      if (odd || length > Rejection.MAX_BYTES) {
        break;
      }
    }
    taken.forEach(returned::push);
    return new Cells(first.number(), List.of(), why);
  }

  private boolean closesACell(String line) {
    int first = line.indexOf('"');
    boolean opens =
        (first == 0 || line.charAt(first - 1) == separator) && !endsCell(line, first + 1);
    return !opens && endsCell(line, line.lastIndexOf('"') + 1);
  }

  private static boolean hasOddMarks(String line) {
    return StringUtils.countMatches(line, '"') % 2 == 1;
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

  private static Rejection reaching(Rejection why, long line) {
    return new Rejection(why.reason(), why.getMessage() + " The row reaches to line " + line + ".");
  }

  private static Rejection badQuote() {
    return new Rejection(
        Reason.BROKEN_ROW,
        "has a quoted cell that is not closed. Inside such a cell, write each \" as \"\"; or give --quoting none.");
  }

  private static Rejection backslashes() {
    return new Rejection(
        Reason.WRONG_QUOTING,
        "escapes quotation marks with backslashes. Give --quoting backslash.");
  }
}
