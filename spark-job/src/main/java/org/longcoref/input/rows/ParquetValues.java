package org.longcoref.input.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveStringifier;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Decoding;
import org.longcoref.input.Rejection;

/** Parquet's values as JSON's, so that one set of rules finds the text in both. */
final class ParquetValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final @Nullable Charset otherwise;

  /** Parquet's strings are UTF-8. {@code otherwise} is for those of a writer that did not care. */
  ParquetValues(@Nullable Charset otherwise) {
    this.otherwise = otherwise;
  }

  /** The columns, nested ones as a.b, without the levels that only make a list. */
  static List<String> names(GroupType group) {
    List<String> names = new ArrayList<>();
    for (Type field : group.getFields()) {
      Type element = field;
      while (isList(element)) {
        Type repeated = element.asGroupType().getType(0);
        element = isWrapper(repeated) ? repeated.asGroupType().getType(0) : repeated;
      }
      if (element.isPrimitive()) {
        names.add(field.getName());
      } else {
        names(element.asGroupType()).forEach(name -> names.add(field.getName() + "." + name));
      }
    }
    return names;
  }

  JsonNode of(Group group) throws Rejection {
    GroupType type = group.getType();
    if (isList(type)) {
      ArrayNode list = NODES.arrayNode();
      boolean wrapped = isWrapper(type.getType(0));
      for (int at = 0; at < group.getFieldRepetitionCount(0); at++) {
        list.add(wrapped ? field(group.getGroup(0, at), 0) : value(group, 0, at));
      }
      return list;
    }
    ObjectNode object = NODES.objectNode();
    if (LogicalTypeAnnotation.mapType().equals(type.getLogicalTypeAnnotation())) {
      for (int at = 0; at < group.getFieldRepetitionCount(0); at++) {
        object.set(field(group.getGroup(0, at), 0).asText(), field(group.getGroup(0, at), 1));
      }
      return object;
    }
    for (int field = 0; field < type.getFieldCount(); field++) {
      object.set(type.getFieldName(field), field(group, field));
    }
    return object;
  }

  private JsonNode field(Group group, int field) throws Rejection {
    int count = group.getFieldRepetitionCount(field);
    if (!group.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return count == 0 ? NODES.nullNode() : value(group, field, 0);
    }
    ArrayNode list = NODES.arrayNode();
    for (int at = 0; at < count; at++) {
      list.add(value(group, field, at));
    }
    return list;
  }

  private JsonNode value(Group group, int field, int at) throws Rejection {
    Type type = group.getType().getType(field);
    if (!type.isPrimitive()) {
      return of(group.getGroup(field, at));
    }
    PrimitiveType primitive = type.asPrimitiveType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    PrimitiveStringifier spelling = primitive.stringifier();
    boolean plain =
        meaning == null || (meaning instanceof IntLogicalTypeAnnotation whole && whole.isSigned());
    return switch (primitive.getPrimitiveTypeName()) {
      case INT32 ->
          plain
              ? NODES.numberNode(group.getInteger(field, at))
              : NODES.textNode(spelling.stringify(group.getInteger(field, at)));
      case INT64 ->
          plain
              ? NODES.numberNode(group.getLong(field, at))
              : NODES.textNode(spelling.stringify(group.getLong(field, at)));
      case FLOAT -> NODES.numberNode(group.getFloat(field, at));
      case DOUBLE -> NODES.numberNode(group.getDouble(field, at));
      case BOOLEAN -> NODES.booleanNode(group.getBoolean(field, at));
      case INT96 ->
          NODES.textNode(instantOf(NanoTime.fromBinary(group.getInt96(field, at))).toString());
      case FIXED_LEN_BYTE_ARRAY -> NODES.textNode(spelling.stringify(group.getBinary(field, at)));
      case BINARY -> binary(group.getBinary(field, at), primitive);
    };
  }

  private JsonNode binary(Binary value, PrimitiveType type) throws Rejection {
    byte[] bytes = value.getBytes();
    if (type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal) {
      return NODES.numberNode(new BigDecimal(new BigInteger(bytes), decimal.getScale()));
    }
    // Older writers do not mark their strings.
    if (type.getLogicalTypeAnnotation() == null && ArrayUtils.contains(bytes, (byte) 0)) {
      return NODES.binaryNode(bytes);
    }
    try {
      return NODES.textNode(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      if (otherwise == null) {
        throw Decoding.refusal(UTF_8);
      }
      return NODES.textNode(new String(bytes, otherwise));
    }
  }

  /** Spark's default way to write a timestamp. */
  private static Instant instantOf(NanoTime time) {
    return LocalDate.EPOCH
        .with(JulianFields.JULIAN_DAY, time.getJulianDay())
        .atStartOfDay(ZoneOffset.UTC)
        .toInstant()
        .plusNanos(time.getTimeOfDayNanos());
  }

  private static boolean isList(Type type) {
    return LogicalTypeAnnotation.listType().equals(type.getLogicalTypeAnnotation());
  }

  /** The middle level of a standard list. The format's rules name these two older exceptions. */
  private static boolean isWrapper(Type repeated) {
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.getName().equals("array")
        && !repeated.getName().endsWith("_tuple");
  }
}
