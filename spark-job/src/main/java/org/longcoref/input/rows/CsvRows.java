package org.longcoref.input.rows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Contents;
import org.longcoref.input.Format;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Lines;
import org.longcoref.input.Quoting;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Source;
import org.longcoref.input.rows.CsvParser.Cells;

/** The rows of CSV or TSV below the header, less the empty ones. */
public final class CsvRows implements Source<TableRow> {
  private final CsvHeader header;
  private final CsvParser parser;

  private CsvRows(CsvHeader header, Lines lines, @Nullable Quoting quoting) {
    this.header = header;
    this.parser = new CsvParser(lines, header.separator(), quoting);
  }

  public static Source<TableRow> of(
      Contents contents, Format format, InputOptions options, Fields fields) throws IOException {
    return contents.head().isBlank()
        ? Source.of(List.of())
        : new CsvRows(
            CsvHeader.find(contents.decodedHead(), format, options, fields),
            contents.lines(),
            options.quoting());
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    for (Cells row = parser.next(); row != null; row = parser.next()) {
      if (row.line() <= header.line()) {
        continue;
      }
      if (row.fault() != null && row.fault().reason() == Reason.WRONG_QUOTING) {
        // Where the later rows begin cannot be known.
        throw row.fault();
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
