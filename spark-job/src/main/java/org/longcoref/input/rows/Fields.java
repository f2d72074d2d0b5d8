package org.longcoref.input.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.message.Terminal;

/**
 * Finds a row's id, text and speakers. A name matches in any case and spacing, and a.b goes into a
 * nested field, or into each element of a list.
 */
public final class Fields {
  /** The words of a document that is already split, and its labels. */
  private static final List<String> PRE_SPLIT =
      List.of("sentences", "clusters", "mention_clusters", "subtoken_map", "speakers");

  private static final int NAMES_SHOWN = 30;
  private static final Pattern SHORT_EXPONENT = Pattern.compile("E[+-]?\\d{1,2}$");
  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  private final InputOptions options;
  private final List<String> ids;
  private final String text;
  private final List<String> speakers;
  private final List<String> carried;
  private final JsonNode folders;

  /**
   * @param carried the columns that are kept or that a condition needs
   * @param folders the columns of the file's path, for a row that has none of that name
   */
  public Fields(InputOptions options, List<String> carried, JsonNode folders) {
    this.options = options;
    this.carried = carried;
    this.folders = folders;
    this.ids =
        options.idColumns().isEmpty() ? List.of("id", "doc_id", "doc_key") : options.idColumns();
    this.text = options.textColumn() != null ? options.textColumn() : "text";
    String beside = text.substring(0, text.lastIndexOf('.') + 1);
    this.speakers =
        options.speakerColumn() != null
            ? List.of(options.speakerColumn())
            : List.of(beside + "speaker", beside + "speakers");
  }

  /** Null if the row has none, or if it or a part of it is empty. */
  public @Nullable String id(JsonNode row) {
    if (options.idColumns().isEmpty()) {
      return idOf(first(row, ids));
    }
    List<String> parts =
        ids.stream().map(name -> idOf(column(row, name))).filter(Objects::nonNull).toList();
    return parts.size() == ids.size() ? String.join("/", parts) : null;
  }

  /** Those of the carried columns that the row has, as JSON. */
  public String carriedBy(JsonNode row) {
    ObjectNode values = Json.MAPPER.createObjectNode();
    for (String name : carried) {
      JsonNode value = column(row, name);
      if (!value.isMissingNode()) {
        values.set(name, scalar(value) == null ? null : value);
      }
    }
    return values.toString();
  }

  private JsonNode column(JsonNode row, String name) {
    JsonNode own = find(row, name);
    return own.isMissingNode() ? child(folders, name) : own;
  }

  private static @Nullable String idOf(JsonNode id) {
    String typed = id.isContainerNode() ? id.toString() : scalar(id);
    if (typed == null || typed.isBlank()) {
      return null;
    }
    if (id.isFloatingPointNumber() && SHORT_EXPONENT.matcher(typed).find()) {
      return new BigDecimal(typed).toPlainString();
    }
    // UTF-8 would write every lone surrogate as "?", and so make different ids one.
    return LONE_SURROGATE
        .matcher(typed)
        .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
  }

  public JsonNode text(JsonNode row) {
    return find(row, text);
  }

  /**
   * Such a row is in truth a whole table, with all the ids in one field and the texts in another.
   */
  public void refuseIfByColumn(JsonNode row) throws Rejection {
    JsonNode texts = text(row);
    JsonNode id = first(row, ids);
    if (texts.isObject()
        ? texts.has("0") || id.isObject()
        : texts.size() > 1 && id.size() == texts.size()) {
      throw new Rejection(
          Reason.MISSING_COLUMN,
          "is a table laid out by column. Save an object for each row, as pandas does with orient=\"records\".");
    }
  }

  public JsonNode speakers(JsonNode row) {
    return first(row, speakers);
  }

  public boolean speakersAreAskedFor() {
    return options.speakerColumn() != null;
  }

  public boolean isPreSplit(JsonNode row) {
    JsonNode sentences = row.path("sentences");
    return options.textColumn() == null
        && sentences.isArray()
        && (sentences.path(0).isArray() || text(row).isMissingNode());
  }

  /** The list in an object that only wraps documents. A dialogue's turns are not documents. */
  @Nullable JsonNode documentsIn(JsonNode wrapper) {
    if (!text(wrapper).isMissingNode() || isPreSplit(wrapper)) {
      return null;
    }
    List<JsonNode> lists = new ArrayList<>();
    for (JsonNode value : wrapper) {
      JsonNode first = value.path(0);
      if (!text(first).isMissingNode() && (speakers(first).isMissingNode() || options.turns())) {
        lists.add(value);
      }
    }
    return lists.size() == 1 ? lists.get(0) : null;
  }

  boolean isText(String column) {
    return same(column, text);
  }

  boolean isId(String column) {
    return ids.stream().anyMatch(id -> same(column, id));
  }

  /** Whether a column of the top level may hold something that is read. */
  public boolean needs(String column) {
    return Stream.of(ids, List.of(text), speakers, carried, PRE_SPLIT)
        .flatMap(List::stream)
        .anyMatch(path -> (plain(path) + ".").startsWith(plain(column) + "."));
  }

  public boolean areAmong(Collection<String> columns) {
    return complaint(columns) == null;
  }

  public void require(Collection<String> columns) throws Rejection {
    Rejection complaint = complaint(columns);
    if (complaint != null) {
      throw complaint;
    }
  }

  public Rejection missingText(Collection<String> columns, String hint) {
    return missing(text, columns, "--text-column." + hint);
  }

  /** A row's fields, nested ones as a.b. */
  public static Set<String> namesIn(JsonNode row) {
    Set<String> names = new LinkedHashSet<>();
    row.properties().forEach(field -> addNames(field.getKey(), field.getValue(), names));
    return names;
  }

  /** A single value as typed; null for null, and for the NaN that pandas writes in its place. */
  public static @Nullable String scalar(JsonNode value) {
    boolean absent =
        value.isMissingNode()
            || value.isNull()
            || (value.isFloatingPointNumber() && Double.isNaN(value.doubleValue()));
    return absent ? null : value.asText();
  }

  private @Nullable Rejection complaint(Collection<String> columns) {
    boolean preSplit = options.textColumn() == null && columns.contains("sentences");
    if (!preSplit && !has(columns, text)) {
      return missingText(columns, "");
    }
    for (String id : options.idColumns()) {
      if (!has(columns, id) && child(folders, id).isMissingNode()) {
        return missing(id, columns, "--id-column.");
      }
    }
    if (options.speakerColumn() != null && !has(columns, speakers.get(0))) {
      return missing(speakers.get(0), columns, "--speaker-column.");
    }
    return null;
  }

  public static Rejection missing(String column, Collection<String> columns, String wayOut) {
    String shown =
        columns.stream()
            .filter(name -> !name.isBlank())
            .limit(NAMES_SHOWN)
            .map(name -> Terminal.shortened(name, 40))
            .collect(Collectors.joining(", ", "", columns.size() > NAMES_SHOWN ? " and more" : ""));
    return new Rejection(
        Reason.MISSING_COLUMN,
        "has no column \"%s\". Its columns are: %s. Name one with %s"
            .formatted(column, shown.isEmpty() ? "none" : shown, wayOut));
  }

  private static boolean has(Collection<String> columns, String path) {
    return columns.stream().anyMatch(column -> same(column, path));
  }

  private static void addNames(String name, JsonNode value, Set<String> names) {
    if (value.isEmpty()) {
      names.add(name);
    } else if (value.isArray()) {
      value.forEach(element -> addNames(name, element, names));
    } else {
      value
          .properties()
          .forEach(field -> addNames(name + "." + field.getKey(), field.getValue(), names));
    }
  }

  private static JsonNode first(JsonNode row, List<String> paths) {
    for (String path : paths) {
      JsonNode found = find(row, path);
      if (!found.isMissingNode()) {
        return found;
      }
    }
    return MissingNode.getInstance();
  }

  private static JsonNode find(JsonNode node, String path) {
    if (node.isArray()) {
      ArrayNode each = Json.MAPPER.createArrayNode();
      boolean any = node.isEmpty();
      for (JsonNode element : node) {
        JsonNode found = find(element, path);
        any |= !found.isMissingNode();
        each.add(found);
      }
      return any ? each : MissingNode.getInstance();
    }
    // A name may itself hold a dot, as pandas' json_normalize makes them.
    JsonNode whole = child(node, path);
    for (int dot = path.indexOf('.');
        dot >= 0 && whole.isMissingNode();
        dot = path.indexOf('.', dot + 1)) {
      JsonNode parent = child(node, path.substring(0, dot));
      whole = parent.isNull() ? parent : find(parent, path.substring(dot + 1));
    }
    return whole;
  }

  /** The field of that name, in any case and spacing. */
  public static JsonNode child(JsonNode object, String name) {
    if (!object.has(name)) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        if (same(field.getKey(), name)) {
          return field.getValue();
        }
      }
    }
    return object.path(name);
  }

  public static boolean same(String one, String other) {
    return plain(one).equals(plain(other));
  }

  /** "Doc ID", "doc-id" and "doc_id " are one name. A leading underscore makes another. */
  private static String plain(String name) {
    StringBuilder letters = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      char character = name.charAt(at);
      boolean joins = (character == '_' || character == '-') && !letters.isEmpty();
      if (!joins && !Character.isWhitespace(character) && !Character.isSpaceChar(character)) {
        letters.append(Character.toLowerCase(character));
      }
    }
    return letters.toString();
  }
}
