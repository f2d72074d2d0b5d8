package org.longcoref.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.longcoref.corpus.Reading.brief;
import static org.longcoref.corpus.Reading.read;
import static org.longcoref.corpus.Reading.write;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Rejection;
import org.longcoref.input.Slice;

class TextFilesTest {
  private static final String TEXT = "“Zoë can’t,” said André in the CAFÉ’s door. Olé";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false",
    "UTF-8,true",
    "UTF-16LE,true",
    "UTF-16BE,true",
    "UTF-32LE,true",
    "windows-1252,false"
  })
  void everyEncodingGivesTheSameTextInEveryFormat(String encoding, boolean marked)
      throws IOException {
    Map<String, String> files =
        Map.of(
            "a.txt", TEXT,
            "a.csv", "id;text\r\na;" + TEXT,
            "a.jsonl", "{\"text\": \"" + TEXT + "\"}\r\n",
            "a.json", "[{\"text\": \"" + TEXT + "\"}]");
    for (Map.Entry<String, String> file : files.entrySet()) {
      String content = (marked ? "\uFEFF" : "") + file.getValue();
      Files.write(folder.resolve(file.getKey()), content.getBytes(Charset.forName(encoding)));
    }

    assertThat(read(folder)).hasSize(4).extracting(InputRecord::text).containsOnly(TEXT);
  }

  @Test
  void anotherEncodingCanBeNamed() throws IOException {
    Files.write(folder.resolve("a.txt"), "Łódź".getBytes(Charset.forName("ISO-8859-2")));

    assertThat(brief(read(folder, "--encoding", "latin2"))).containsExactly("a.txt=Łódź");
    assertThatThrownBy(() -> read(folder, "--encoding", "utf-9"))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("--encoding utf-9 is not known.");
  }

  @Test
  void aBadByteIsRefusedUnlessTheEncodingIsNamed() throws IOException {
    byte[] bytes = TEXT.getBytes(UTF_8);
    Files.write(folder.resolve("cut.txt"), Arrays.copyOf(bytes, bytes.length - 1));
    write(folder, "scraped.txt", "Zo\uFFFD left.");

    assertThat(brief(read(folder)))
        .containsExactly("cut.txt!wrong_encoding", "scraped.txt=Zo\uFFFD left.");
    assertThat(read(folder).get(0).message())
        .endsWith("is not valid UTF-8 text. Name its character set with --encoding.");
    assertThat(read(folder, "--encoding=UTF-8").get(0).text())
        .isEqualTo(TEXT.substring(0, TEXT.length() - 1) + "\uFFFD");
  }

  @Test
  void aBadByteInATableCostsOnlyItsRow() throws IOException {
    Path file =
        write(
            folder,
            "a.csv",
            "id,text\n1,\"" + TEXT + TEXT + "\"\n" + " ".repeat(9000) + "\n2,\"Two\nlines ");
    Files.write(
        file, new byte[] {(byte) 0xe9, '"', '\n', '3', ',', 'a'}, StandardOpenOption.APPEND);

    assertThat(brief(read(file)))
        .containsExactly("1=" + TEXT + TEXT, "a.csv:4!wrong_encoding", "3=a");
  }

  @Test
  void utf16WithNoMarkNeedsTheFlagAndSaysSo() throws IOException {
    Files.write(folder.resolve("a.txt"), TEXT.getBytes(StandardCharsets.UTF_16LE));

    assertThat(read(folder).get(0).message())
        .endsWith("UTF-16 with no byte-order mark needs --encoding.");
    assertThat(read(folder, "--encoding=UTF-16LE").get(0).text()).isEqualTo(TEXT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.json|[{'text':'%s'},{'text':'Renée'}]",
        "a.jsonl|{'text':'%s'}~{'text':'Renée'}",
        "a.csv|text~%s~Renée"
      })
  void anAccentFarIntoAFileDecidesItsCharacterSet(String name, String layout) throws IOException {
    String content = layout.replace('\'', '"').replace('~', '\n').formatted("Hi. ".repeat(50_000));
    Files.writeString(folder.resolve(name), content, Charset.forName("windows-1252"));

    InputRecord last = read(folder).get(1);

    assertThat(last.text()).isEqualTo("Renée");
    assertThat(last.origin().guessedCharset()).isEqualTo("windows-1252");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz", "zstd"})
  void compressionIsKnownByContent(String codec) throws Exception {
    Files.write(folder.resolve("a.txt"), compressed(codec, TEXT));
    Files.write(folder.resolve("b.JSONL.GZ"), compressed(codec, "{\"text\": \"Hi\"}"));

    assertThat(brief(read(folder))).containsExactly("a.txt=" + TEXT, "b.JSONL.GZ:1=Hi");
  }

  @Test
  void aFileThatIsCutShortKeepsItsFirstRowsAndSaysSo() throws Exception {
    StringBuilder rows = new StringBuilder();
    new Random(1).longs(20_000).forEach(n -> rows.append("{\"text\": \"" + n + "\"}\n"));
    byte[] whole = compressed("gz", rows.toString());
    Files.write(folder.resolve("a.jsonl.gz"), Arrays.copyOf(whole, whole.length / 2));

    List<InputRecord> records = read(folder);

    InputRecord last = records.get(records.size() - 1);
    assertThat(records).hasSizeBetween(9000, 10_500).filteredOn(InputRecord::isRejected).hasSize(1);
    assertThat(last.reason()).isEqualTo("damaged_file");
    assertThat(last.message()).endsWith("a.jsonl.gz:" + (records.size() - 1) + ".");
  }

  @Test
  void binaryFilesAreRejectedAndEmptyOnesAreNot() throws IOException {
    byte[] noise = new byte[4000];
    new Random(1).nextBytes(noise);
    Files.write(folder.resolve("a.txt"), noise);
    Files.write(folder.resolve("b.csv"), noise);
    write(folder, "c.pdf", "%PDF-1.4\n1 0 obj");
    write(folder, "d.txt", "");
    write(folder, "e.txt", " \f\n");
    write(folder, "f.txt", "A stray\0 byte");

    assertThat(brief(read(folder)))
        .containsExactly(
            "a.txt!binary",
            "b.csv!binary",
            "c.pdf!binary",
            "d.txt=",
            "e.txt= \f\n",
            "f.txt=A stray\0 byte");
    assertThat(read(folder).get(0).message()).startsWith(folder + "/a.txt is a binary file");
  }

  @Test
  void aDocumentPastTheLimitIsRejectedAndTheNextIsRead() throws Exception {
    String huge = "a".repeat(Rejection.MAX_BYTES + 1);
    Files.write(folder.resolve("a.txt.zst"), compressed("zstd", huge));
    Files.write(
        folder.resolve("b.jsonl.zst"),
        compressed("zstd", "{\"text\":\"" + huge + "\"}\n{\"text\":\"Hi\"}"));

    List<InputRecord> records = read(folder);

    assertThat(brief(records))
        .containsExactly("a.txt.zst!too_large", "b.jsonl.zst:1!too_large", "b.jsonl.zst:2=Hi");
    assertThat(records.get(0).message()).contains("limit of 50 MB");
  }

  @Test
  void aFileThatVanishesFailsTheTaskInsteadOfBecomingARow() throws IOException {
    Path file = write(folder, "a.txt", "Hi");
    List<Slice> slices = Reading.list(InputOptions.DEFAULT, folder).slices();
    Files.delete(file);

    try (SliceReader reader =
        new SliceReader(slices, Map.of(), InputOptions.DEFAULT, Reading.HADOOP)) {
      assertThatThrownBy(reader::hasNext).hasMessageContaining("where every worker sees it");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gz, 12, 20, a.jsonl",
    "gz, 4, 1, a.json",
    "bzip2, 5, 20, a.jsonl",
    "xz, 12, 20, a.jsonl"
  })
  void aSmallFileThatLacksItsLastBytesKeepsItsWholeRows(
      String codec, int cut, int rows, String name) throws Exception {
    byte[] whole =
        compressed(
            codec,
            IntStream.range(0, rows)
                .mapToObj(n -> "{\"text\": \"Row " + n + "\"}\n")
                .collect(Collectors.joining()));
    Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length - cut));

    assertThat(brief(read(folder)))
        .hasSizeGreaterThan(Math.max(1, rows - 2))
        .startsWith(name + ":1=Row 0")
        .endsWith(name + "!damaged_file");
  }

  @Test
  void zstandardsWidestWindowIsRead() throws IOException {
    try (OutputStream out =
        new ZstdOutputStream(Files.newOutputStream(folder.resolve("a.txt.zst")))) {
      out.write(TEXT.getBytes(UTF_8));
      out.flush();
    }
    byte[] bytes = Files.readAllBytes(folder.resolve("a.txt.zst"));
    // The frame's window descriptor, as `zstd --long=31` writes it for a pipe.
    bytes[5] = (byte) ((31 - 10) << 3);
    Files.write(folder.resolve("a.txt.zst"), bytes);

    assertThat(brief(read(folder))).containsExactly("a.txt.zst=" + TEXT);
  }

  @Test
  void aTextMayBeginAsBzip2Does() throws IOException {
    assertThat(brief(read(write(folder, "a.txt", "BZh9 is a call sign."))))
        .containsExactly("a.txt=BZh9 is a call sign.");
  }

  @Test
  void aSetThatIsHardToTellIsRefusedOrReportedAsAGuess() throws IOException {
    String text = "“Come in,” said Mrs. O’Hara. “It’s late, and I can’t wait.” ".repeat(20);
    Files.writeString(folder.resolve("a.txt"), text, Charset.forName("Shift_JIS"));
    Files.writeString(folder.resolve("b.txt"), text, Charset.forName("x-MacRoman"));

    assertThat(read(folder))
        .allMatch(record -> record.isRejected() || record.origin().guessedCharset() != null);
    assertThat(read(folder.resolve("a.txt"), "--encoding=Shift_JIS").get(0).text()).isEqualTo(text);
  }

  private static byte[] compressed(String codec, String text) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
