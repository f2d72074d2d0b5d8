package org.longcoref.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.longcoref.BadInputException;
import org.longcoref.input.Contents;
import org.longcoref.input.Format;
import org.longcoref.input.Lines;
import org.longcoref.input.Lines.Line;
import org.longcoref.input.Storage;

class ParserPropertiesTest {
  private Path file;

  @BeforeProperty
  void makeFile() throws IOException {
    file = Files.createTempFile("input", "");
  }

  @AfterProperty
  void deleteFile() throws IOException {
    Files.delete(file);
  }

  @Property(seed = "1", tries = 1500)
  void anyBytesGiveDocumentsOrAClearComplaint(@ForAll("bytes") byte[] bytes, @ForAll Format format)
      throws IOException {
    Files.write(file, bytes);
    try {
      for (InputRecord record : Reading.read(file, "--format=" + format)) {
        if (record.isRejected()) {
          // "is damaged" is the catch-all for exceptions, and no parser of ours should need it.
          assertThat(record.message()).startsWith(file.toString()).doesNotContain(" is damaged");
        } else {
          assertThat(record.toDocument().document().text()).isEqualTo(record.text());
        }
      }
    } catch (BadInputException e) {
      assertThat(e).hasMessageStartingWith(file.toString()).hasMessageContaining("column");
    }
  }

  @Property(seed = "2", tries = 300)
  void csvReadsBackAsWritten(
      @ForAll("texts") List<String> texts,
      @ForAll("separators") String separator,
      @ForAll("lineEnds") String lineEnd)
      throws IOException {
    StringBuilder table = new StringBuilder("id" + separator + "text" + lineEnd);
    for (String text : texts) {
      boolean quoted = text.contains(separator) || text.matches("(?s).*[\"\r\n].*");
      String cell = quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
      table.append("007").append(separator).append(cell).append(lineEnd);
    }
    Files.writeString(file, table);

    assertThat(Reading.brief(Reading.read(file, "--format=csv")))
        .isEqualTo(texts.stream().map(text -> "007=" + text).toList());
  }

  @Property(seed = "3", tries = 200)
  void jsonReadsBackAsWritten(@ForAll("texts") List<String> texts, @ForAll boolean array)
      throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> rows = new ArrayList<>();
    for (String text : texts) {
      rows.add(json.writeValueAsString(Map.of("text", text)));
    }
    Files.writeString(file, array ? rows.toString() : String.join("\n", rows));

    assertThat(Reading.read(file, "--format=json").stream().map(InputRecord::text).toList())
        .isEqualTo(texts);
  }

  @Property(seed = "4", tries = 500)
  void everyLineBelongsToOneSliceWhereverTheCutsFall(
      @ForAll("texts") List<String> texts, @ForAll @IntRange(min = 1, max = 9) int step)
      throws IOException {
    String text = String.join("\r\n", texts);
    byte[] bytes = text.getBytes(UTF_8);
    List<String> found = new ArrayList<>();
    Files.write(file, bytes);
    for (int start = 0; start < bytes.length; start += step) {
      byte[] own;
      try (var stream = Storage.open(file.toString(), Reading.HADOOP)) {
        own = Lines.between(stream, start, Math.min(bytes.length, start + step)).readAllBytes();
      }
      Lines lines =
          new Contents(InputStream.nullInputStream(), InputStream::nullInputStream, "UTF-8")
              .linesOf(new ByteArrayInputStream(own), InputStream::nullInputStream, found.size());
      for (Line line = lines.next(); line != null; line = lines.next()) {
        found.add(line.text());
        assertThat(line.number()).isEqualTo(found.size());
      }
    }

    assertThat(String.join("", found)).isEqualTo(text);
    assertThat(found).hasSize((int) text.lines().count());
  }

  @Provide
  Arbitrary<byte[]> bytes() {
    Arbitrary<String> start =
        Arbitraries.of(
            "",
            "id,text\n",
            "text\tid\n",
            "{\"text\":\"a\"}\n",
            "[",
            "# newdoc\n",
            "#begin document a\n");
    Arbitrary<String> piece =
        Arbitraries.of(
            "\"",
            ",",
            "\t",
            "\n",
            "\r",
            " ",
            "{",
            "}",
            "[",
            "]",
            ":",
            "1",
            "1e9999999999",
            "é",
            "null",
            "NaN",
            "\"text\"",
            "\"sentences\"",
            "{\"text\":",
            "{\"id\":",
            "[[\"a\"]]",
            "\\",
            "\uFEFF",
            "(1",
            "1)",
            "a 0 0 b ",
            "#end document\n");
    return Arbitraries.frequencyOf(
        Tuple.of(1, Arbitraries.bytes().array(byte[].class).ofMaxSize(200)),
        Tuple.of(
            4,
            start.flatMap(
                first ->
                    piece
                        .list()
                        .ofMaxSize(30)
                        .map(rest -> (first + String.join("", rest)).getBytes(UTF_8)))));
  }

  @Provide
  Arbitrary<List<String>> texts() {
    return Arbitraries.of(
            "a", "text", " ", "\"", ",", ";", "|", "\n", "\r\n", "\r", "é", "😀", "\\")
        .list()
        .ofMaxSize(8)
        .map(pieces -> String.join("", pieces))
        .list()
        .ofMaxSize(6);
  }

  @Provide
  Arbitrary<String> separators() {
    return Arbitraries.of(",", ";", "\t", "|");
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r\n", "\r");
  }
}
