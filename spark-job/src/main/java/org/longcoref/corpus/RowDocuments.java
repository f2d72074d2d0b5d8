package org.longcoref.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection;
import org.longcoref.input.Slice;
import org.longcoref.input.Source;
import org.longcoref.input.rows.Fields;
import org.longcoref.input.rows.TableRow;

/** A document for each row of a table. */
final class RowDocuments implements Source<InputRecord> {
  private final Source<TableRow> rows;
  private final Fields fields;
  private final Slice slice;

  RowDocuments(Source<TableRow> rows, Fields fields, Slice slice) {
    this.rows = rows;
    this.fields = fields;
    this.slice = slice;
  }

  @Override
  public @Nullable InputRecord next() throws IOException {
    TableRow row = rows.next();
    if (row == null) {
      return null;
    }
    return read(row, fields, row.in(slice.name), row.in(slice.source()));
  }

  /** The name is the id of a row that has none. */
  static InputRecord read(TableRow row, Fields fields, String name, String source) {
    return read(row, Objects.requireNonNullElse(fields.id(row.fields()), name), source, fields)
        .withColumns(row.fault() == null ? fields.carriedBy(row.fields()) : null);
  }

  private static InputRecord read(TableRow row, String id, String source, Fields fields) {
    try {
      JsonNode values = row.soundFields();
      if (fields.isPreSplit(values)) {
        return PreSplit.read(values, fields.speakers(values), id, source);
      }
      Turns turns = new Turns();
      turns.add(values, fields);
      return turns.toRecord(id, source);
    } catch (Rejection e) {
      return InputRecord.of(id, source, e);
    }
  }
}
