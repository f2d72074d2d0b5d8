package org.longcoref.corpus;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.rows.Fields;
import org.longcoref.input.rows.Json;

/** The user's own columns, which travel with a record as a JSON object. */
public final class KeptColumns {
  private KeptColumns() {}

  /**
   * The values as text, by name. A list or an object is its JSON, and a column that the row lacks
   * is left out.
   */
  public static Map<String, @Nullable String> parse(@Nullable String json) {
    Map<String, @Nullable String> values = new TreeMap<>();
    if (json != null) {
      tree(json)
          .properties()
          .forEach(column -> values.put(column.getKey(), textOf(column.getValue())));
    }
    return values;
  }

  static ObjectNode tree(String json) {
    try {
      return (ObjectNode) Json.MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable String textOf(JsonNode value) {
    return value.isContainerNode() ? value.toString() : Fields.scalar(value);
  }
}
