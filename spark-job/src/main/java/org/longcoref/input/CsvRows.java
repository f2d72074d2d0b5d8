package org.longcoref.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.CsvParser.Cells;
import org.longcoref.input.Rejection.Reason;

/** The rows of CSV or TSV below the header, less the empty ones. */
final class CsvRows implements Source<TableRow> {
  private final CsvHeader header;
  private final CsvParser parser;

  private CsvRows(CsvHeader header, Lines lines) {
    this.header = header;
    this.parser = new CsvParser(lines, header.separator());
  }

  static Source<TableRow> of(Contents contents, Format format, InputOptions options, Fields fields)
      throws IOException {
    return contents.head().isBlank()
        ? Source.of(List.of())
        : new CsvRows(CsvHeader.find(contents.head(), format, options, fields), contents.lines());
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    for (Cells row = parser.next(); row != null; row = parser.next()) {
      if (row.line() <= header.line()) {
        continue;
      }
      if (row.fault() != null) {
        return TableRow.broken(row.line(), row.fault());
      }
      // Joining files repeats the header.
      if (row.filled() > 0 && (header.line() == 0 || !row.values().equals(header.names()))) {
        return named(row);
      }
    }
    return null;
  }

  private TableRow named(Cells row) {
    List<String> names = header.names();
    List<String> values = row.values();
    if (values.stream().skip(names.size()).anyMatch(value -> !value.isBlank())) {
      return TableRow.broken(
          row.line(),
          new Rejection(
              Reason.BROKEN_ROW,
              "has %d cells for %d columns. Put quotation marks round a cell that holds the separator."
                  .formatted(values.size(), names.size())));
    }
    ObjectNode fields = Json.MAPPER.createObjectNode();
    for (int column = 0; column < names.size(); column++) {
      if (!fields.has(names.get(column))) {
        fields.put(names.get(column), column < values.size() ? values.get(column) : null);
      }
    }
    return TableRow.of(row.line(), fields);
  }
}
