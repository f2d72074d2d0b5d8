package org.longcoref.input.rows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Format;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Lines.Line;
import org.longcoref.input.Quoting;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Source;
import org.longcoref.input.rows.CsvParser.Cells;

/**
 * A CSV file's separator and columns.
 *
 * @param line where the header stands; what is above it is a title. 0 if there is no header.
 */
record CsvHeader(char separator, long line, List<String> names) {
  private static final int ROWS_TRIED = 50;

  /** The header is the first row that names the text column, by whichever separator shows it. */
  static CsvHeader find(String head, Format format, InputOptions options, Fields fields)
      throws IOException {
    List<CsvHeader> found = new ArrayList<>();
    List<CsvHeader> guesses = new ArrayList<>();
    String usual = format == Format.TSV ? "\t,;|" : ",;\t|";
    String separators = options.separator() != null ? options.separator().toString() : usual;
    for (int at = 0; at < separators.length(); at++) {
      char separator = separators.charAt(at);
      List<Cells> rows = firstRows(head, separator, options.quoting());
      Cells header = options.noHeader() ? null : header(rows, fields);
      if (header != null) {
        found.add(new CsvHeader(separator, header.line(), header.values()));
      }
      guesses.add(guess(rows, separator));
    }
    Comparator<CsvHeader> widest = Comparator.comparingInt(header -> header.names.size());
    // Under the wrong separator, a title or a row's prose can look like a header too.
    Comparator<CsvHeader> likeliest =
        Comparator.<CsvHeader, Boolean>comparing(header -> header.names.size() > 1)
            .thenComparing(header -> header.names.stream().anyMatch(fields::isId))
            .thenComparingLong(header -> -header.line);
    CsvHeader best =
        found.stream().max(likeliest).or(() -> guesses.stream().max(widest)).orElseThrow();
    if (options.noHeader()) {
      List<String> numbers =
          IntStream.rangeClosed(1, best.names.size()).mapToObj(String::valueOf).toList();
      best = new CsvHeader(best.separator, 0, numbers);
    } else if (found.isEmpty() && best.names.size() == 1) {
      throw fields.missingText(
          best.names, " Give --separator if it has several, or --no-header if this is a row.");
    } else if (found.isEmpty()) {
      throw fields.missingText(best.names, " Add --no-header if these are a row's cells.");
    }
    best.requireOneTextColumn(fields);
    fields.require(best.names);
    return best.names.size() == 1
        ? new CsvHeader(CsvParser.NO_SEPARATOR, best.line, best.names)
        : best;
  }

  private static @Nullable Cells header(List<Cells> rows, Fields fields) {
    Cells alone = null;
    long widestAbove = 0;
    boolean afterGap = false;
    for (Cells row : rows) {
      if (row.values().stream().anyMatch(fields::isText)) {
        // Below a row as wide as itself, the word is more likely a value than a column's name.
        boolean heads =
            row.filled() > widestAbove || afterGap || row.values().stream().anyMatch(fields::isId);
        if (heads && row.filled() > 1) {
          return row;
        }
        if (heads && alone == null) {
          alone = row;
        }
      }
      widestAbove = Math.max(widestAbove, row.filled());
      afterGap = row.filled() == 0;
    }
    return alone;
  }

  /** The first row of the commonest width, which is the header if there is one. */
  private static CsvHeader guess(List<Cells> rows, char separator) {
    List<Cells> filled = rows.stream().filter(row -> row.filled() > 0).toList();
    return filled.stream()
        .max(
            Comparator.<Cells>comparingLong(
                    row ->
                        filled.stream()
                            .filter(other -> other.values().size() == row.values().size())
                            .count())
                .thenComparing(row -> row.filled() > 1))
        .map(row -> new CsvHeader(separator, row.line(), row.values()))
        .orElse(new CsvHeader(separator, 0, List.of("")));
  }

  private void requireOneTextColumn(Fields fields) throws Rejection {
    List<String> texts = names.stream().filter(fields::isText).toList();
    if (texts.stream().distinct().count() < texts.size()) {
      throw new Rejection(
          Reason.MISSING_COLUMN,
          "has two columns named \"%s\". Rename one of them.".formatted(texts.get(0)));
    }
  }

  private static List<Cells> firstRows(String head, char separator, @Nullable Quoting quoting)
      throws IOException {
    List<Line> lines = new ArrayList<>();
    head.lines().forEach(text -> lines.add(new Line(lines.size() + 1L, text + "\n", null)));
    CsvParser parser = new CsvParser(Source.of(lines), separator, quoting);
    List<Cells> rows = new ArrayList<>();
    for (Cells row = parser.next(); row != null && rows.size() < ROWS_TRIED; row = parser.next()) {
      rows.add(row);
    }
    return rows;
  }
}
