package org.longcoref.input.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Rejection;

/**
 * A row of JSON, CSV or Parquet, or what is wrong with it.
 *
 * @param place its line, or its number in Parquet; "1#2" for the second row on line 1
 */
public record TableRow(String place, JsonNode fields, @Nullable Rejection fault) {
  static TableRow of(long line, JsonNode fields) {
    return new TableRow(String.valueOf(line), fields, null);
  }

  static TableRow broken(long line, Rejection fault) {
    return new TableRow(String.valueOf(line), MissingNode.getInstance(), fault);
  }

  /** The fields, unless the row is broken. */
  public JsonNode soundFields() throws Rejection {
    if (fault != null) {
      throw fault;
    }
    return fields;
  }

  public String in(String file) {
    return file + ":" + place;
  }
}
