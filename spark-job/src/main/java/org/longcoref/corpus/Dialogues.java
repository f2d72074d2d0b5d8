package org.longcoref.corpus;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection;
import org.longcoref.input.Slice;
import org.longcoref.input.Source;
import org.longcoref.input.rows.Fields;
import org.longcoref.input.rows.TableRow;

/**
 * A document for each run of rows that share an id. A row with no id goes on with the dialogue
 * above it, so a file with no ids is one dialogue, named as the file. Its other columns are its
 * first row's.
 */
final class Dialogues implements Source<InputRecord> {
  private final Source<TableRow> rows;
  private final Fields fields;
  private final Slice slice;
  private @Nullable TableRow ahead;
  private Turns turns = new Turns();
  private String id = "";
  private String source = "";
  private @Nullable String columns;

  Dialogues(Source<TableRow> rows, Fields fields, Slice slice) {
    this.rows = rows;
    this.fields = fields;
    this.slice = slice;
  }

  @Override
  public @Nullable InputRecord next() throws IOException {
    for (TableRow row = nextRow(); row != null; row = nextRow()) {
      String rowId = fields.id(row.fields());
      if (turns.isEmpty()) {
        id = Objects.requireNonNullElse(rowId, id.isEmpty() ? slice.name : id);
        source = row.in(slice.source());
        columns = fields.carriedBy(row.fields());
      } else if (rowId != null && !rowId.equals(id)) {
        ahead = row;
        break;
      }
      try {
        turns.add(row.soundFields(), fields);
      } catch (Rejection e) {
        // Only this turn is lost, so it does not take the dialogue's id.
        return InputRecord.of(row.in(slice.name), row.in(slice.source()), e);
      }
    }
    Turns finished = turns;
    turns = new Turns();
    return finished.isEmpty() ? null : finished.toRecord(id, source).withColumns(columns);
  }

  private @Nullable TableRow nextRow() throws IOException {
    TableRow row = ahead != null ? ahead : rows.next();
    ahead = null;
    return row;
  }
}
