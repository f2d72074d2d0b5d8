package org.longcoref.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.rewrite.Edit;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;
import org.longcoref.text.Language;
import org.longcoref.text.Span;

/** A document a line. Its {@code sentences} and {@code clusters} are those of labelled input. */
public final class JsonLines {
  private static final JsonFactory JSON =
      new JsonFactory()
          .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);

  static final String NOT_ENGLISH = "not_english";

  private JsonLines() {}

  static void write(Annotated annotated, Writer out) throws IOException {
    Document document = annotated.document();
    List<Cluster> clusters = annotated.clusters();
    try (JsonGenerator json = start(annotated, document.text(), out)) {
      writeSentences(document, json);
      json.writeArrayFieldStart("clusters");
      for (Cluster cluster : clusters) {
        json.writeStartArray();
        for (Mention mention : cluster.mentions()) {
          json.writeArray(new int[] {mention.span().first(), mention.span().last()}, 0, 2);
        }
        json.writeEndArray();
      }
      json.writeEndArray();
      json.writeArrayFieldStart("entities");
      for (Cluster cluster : clusters) {
        writeEntity(document, cluster, json);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("quotations");
      for (Quotation quotation : annotated.quotations()) {
        writeQuotation(document, quotation, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  static void writeText(Annotated annotated, String text, Writer out) throws IOException {
    try (JsonGenerator json = start(annotated, text, out)) {
      json.writeEndObject();
    }
    out.write('\n');
  }

  static void writeEdits(Annotated annotated, List<Edit> edits, Writer out) throws IOException {
    try (JsonGenerator json = start(annotated, null, out)) {
      json.writeArrayFieldStart("edits");
      for (Edit edit : edits) {
        json.writeStartObject();
        json.writeNumberField("begin", annotated.document().codePointOffset(edit.begin()));
        json.writeNumberField("end", annotated.document().codePointOffset(edit.end()));
        json.writeStringField("replacement", edit.replacement());
        json.writeNumberField("cluster_id", edit.clusterId());
        json.writeObjectField("confidence", edit.confidence());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private static JsonGenerator start(Annotated annotated, @Nullable String text, Writer out)
      throws IOException {
    JsonGenerator json = JSON.createGenerator(out).setCharacterEscapes(new LineEndEscapes());
    json.writeStartObject();
    json.writeStringField("doc_id", annotated.document().id());
    if (text != null) {
      json.writeStringField("text", text);
    }
    json.writeBooleanField(NOT_ENGLISH, Language.isPlainlyNotEnglish(annotated.document()));
    json.writeObjectFieldStart("metadata");
    for (Map.Entry<String, @Nullable String> column : annotated.metadata().entrySet()) {
      json.writeStringField(column.getKey(), column.getValue());
    }
    json.writeEndObject();
    return json;
  }

  private static void writeSentences(Document document, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("sentences");
    for (int sentence = 0; sentence < document.sentenceCount(); sentence++) {
      Span words = document.sentence(sentence);
      json.writeStartArray();
      for (int word = words.first(); word <= words.last(); word++) {
        json.writeString(document.word(word));
      }
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeFieldName("speakers");
    json.writeArray(document.speakers().toArray(String[]::new), 0, document.speakers().size());
  }

  private static void writeEntity(Document document, Cluster cluster, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeNumberField("cluster_id", cluster.id());
    json.writeStringField("name", cluster.name());
    json.writeStringField("type", cluster.type());
    json.writeFieldName("aliases");
    json.writeArray(
        cluster.identity().aliases().toArray(String[]::new),
        0,
        cluster.identity().aliases().size());
    json.writeStringField("gender", cluster.identity().genderWord());
    json.writeBooleanField("is_narrator", cluster.identity().isNarrator());
    json.writeArrayFieldStart("mentions");
    for (Mention mention : cluster.mentions()) {
      Span span = mention.span();
      json.writeStartObject();
      writePlace(document, span, json);
      json.writeStringField("text", document.text(span));

      json.writeStringField("kind", mention.kind().name().toLowerCase(Locale.ROOT));
      json.writeObjectField("confidence", mention.confidence());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeQuotation(Document document, Quotation quotation, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    writePlace(document, quotation.span(), json);
    json.writeNumberField("speech_id", quotation.speech());
    json.writeObjectField("speaker_cluster_id", quotation.speaker());
    json.writeObjectField("addressee_cluster_id", quotation.addressee());
    json.writeNumberField("confidence", quotation.confidence());
    json.writeEndObject();
  }

  private static void writePlace(Document document, Span span, JsonGenerator json)
      throws IOException {
    json.writeNumberField("begin", document.codePointOffset(document.begin(span.first())));
    json.writeNumberField("end", document.codePointOffset(document.end(span.last())));
    json.writeNumberField("first_word", span.first());
    json.writeNumberField("last_word", span.last());
  }

  /** JSON allows Unicode's other line ends in a string, but Python's splitlines cuts at them. */
  private static final class LineEndEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    @Override
    public int[] getEscapeCodesForAscii() {
      return standardAsciiEscapesForJSON();
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return c == 0x85 || c == 0x2028 || c == 0x2029
          ? new SerializedString("\\u%04x".formatted(c))
          : null;
    }
  }
}
