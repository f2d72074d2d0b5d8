package org.longcoref.input.rows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;

/** JSON as programs write it, with Python's NaN, and with numbers that keep their digits. */
public final class Json {
  static final int MAX_DEPTH = 100;

  public static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxStringLength(Integer.MAX_VALUE)
                          .build())
                  .enable(
                      JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                      JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                      JsonReadFeature.ALLOW_TRAILING_COMMA)
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  static final ObjectReader WHOLE_VALUE =
      MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  static TableRow row(long line, JsonNode value) {
    return value.isObject()
        ? TableRow.of(line, value)
        : TableRow.broken(
            line,
            new Rejection(
                Reason.BROKEN_ROW,
                "is not a JSON object. Write a document as {\"text\": \"...\"}."));
  }

  /** The value is more likely a whole corpus than one document. */
  static Rejection tooLarge() {
    return new Rejection(
        Reason.TOO_LARGE,
        "is over the limit of %d MB for one JSON value. If it wraps many documents, save them as JSON Lines; if it is one, split it."
            .formatted(Rejection.MAX_BYTES / 1_000_000));
  }

  static Rejection rejection(JsonProcessingException failure) {
    if (failure instanceof StreamConstraintsException) {
      return new Rejection(
          Reason.TOO_LARGE,
          "is past the limit of %d levels of nesting or of 1,000 digits in a number."
              .formatted(MAX_DEPTH));
    }
    // Jackson goes on to name its own classes and features.
    String cause =
        String.valueOf(failure.getOriginalMessage())
            .replaceFirst(
                "(?s)( \\((start marker|for \\w+ starting|bound as|of type)|: enable `).*", "");
    return new Rejection(Reason.BROKEN_ROW, "is not valid JSON: " + cause + ".");
  }
}
