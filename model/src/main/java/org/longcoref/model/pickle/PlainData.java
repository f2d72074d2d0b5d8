package org.longcoref.model.pickle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.longcoref.model.pickle.Pickled.Node;

/**
 * Turns pickled values into JSON. OmegaConf's containers and nodes become what they hold, with any
 * ${interpolation} left as text; other objects become null.
 */
final class PlainData {
  private static final int MAX_DEPTH = 64;
  // Shared values are written out each time, so a small pickle can describe a vast tree.
  private static final int MAX_VALUES = 200_000;
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private int values;

  private PlainData() {}

  static JsonNode of(Object value) throws MalformedException {
    return new PlainData().convert(value, 0);
  }

  private JsonNode convert(Object value, int depth) throws MalformedException {
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
      throw new MalformedException(
          "its settings are over " + MAX_DEPTH + " levels deep or " + MAX_VALUES + " values long");
    }
    if (value instanceof String text) {
      return JSON.textNode(text);
    } else if (value instanceof Long number) {
      return JSON.numberNode(number);
    } else if (value instanceof Double number) {
      return JSON.numberNode(number);
    } else if (value instanceof Boolean truth) {
      return JSON.booleanNode(truth);
    }
    return value instanceof Node node ? container(node, depth + 1) : JSON.nullNode();
  }

  private JsonNode container(Node node, int depth) throws MalformedException {
    if (node.type.startsWith("omegaconf.")) {
      return convert(node.attribute(node.type.endsWith("Config") ? "_content" : "_val"), depth);
    }
    if (node.isDict()) {
      ObjectNode object = JSON.objectNode();
      for (Map.Entry<Object, Object> item : node.items.entrySet()) {
        object.set(convert(item.getKey(), depth).asText(), convert(item.getValue(), depth));
      }
      return object;
    }
    if (node.type.equals(Node.LIST)) {
      ArrayNode array = JSON.arrayNode();
      for (Object element : node.elements) {
        array.add(convert(element, depth));
      }
      return array;
    }
    return JSON.nullNode();
  }
}
