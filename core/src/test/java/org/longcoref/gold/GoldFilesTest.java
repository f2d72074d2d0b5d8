package org.longcoref.gold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.BadInputException;
import org.longcoref.Corpora;
import org.longcoref.text.LabelledDocument;

class GoldFilesTest {
  @TempDir Path folder;

  @Test
  void aFolderGivesItsLabelledFilesInOrderOfName() throws IOException {
    write("b/key", conll("second"));
    write("a.jsonl", "{\"id\": \"first\", \"sentences\": [], \"clusters\": []}");
    write("README.md", "# Notes\nNot a corpus.");
    write("settings.json", "{}");
    write(".backup/a.conll", conll("hidden"));

    assertThat(ids(folder)).containsExactly("first", "second");
  }

  @Test
  void aFileNamedAsLabelledIsNeverPassedOver() throws IOException {
    write("good.conll", conll("good"));
    write("bad.v4_gold_conll", "Plain text.");

    assertRefused(folder, "bad.v4_gold_conll does not begin as a labelled file does");
  }

  @Test
  void aListOfIdsGivesItsFilesInItsOrder() throws IOException {
    write("conll/a.conll", conll("a"));
    write("conll/b.conll", conll("b"));

    assertThat(ids(write("splits/0/dev.ids", "b.tsv\r\n\r\na.tsv"))).containsExactly("b", "a");
    assertRefused(write("splits/0/test.ids", "a.tsv\nc.tsv"), "line 2: \"c.conll\" is not in");
  }

  @Test
  void whatCannotBeReadIsRefusedByName() throws IOException {
    assertRefused(folder, folder + " has no labelled documents");
    assertRefused(folder.resolve("absent"), "absent does not exist");
    byte[] cut = (conll("“Zoë’s” café, née André") + " ".repeat(9000) + "é").getBytes(UTF_8);
    assertRefused(
        Files.write(folder.resolve("cut"), Arrays.copyOf(cut, cut.length - 1)),
        "cut is not valid UTF-8 text");
  }

  @Test
  void wordsThatWereSavedWithoutSentenceBreaksGetThem() throws IOException {
    List<String> sentence = List.of("Then", "Dr.", "Wu", "did", "n't", "go", ".");
    String words = String.join("\", \"", Collections.nCopies(20, String.join("\", \"", sentence)));
    Path file =
        write(
            "a.jsonl", "{\"sentences\": [[\"" + words + "\"]], \"clusters\": [[[1, 2], [8, 9]]]}");

    LabelledDocument read = GoldFiles.read(List.of(file)).get(0);

    assertThat(read.document().sentenceCount()).isEqualTo(20);
    assertThat(read.document().text(read.document().sentence(19)))
        .isEqualTo("Then Dr. Wu did n't go .");
    assertThat(read.clusters().get(0))
        .map(read.document()::text)
        .containsExactly("Dr. Wu", "Dr. Wu");
  }

  @Test
  void anotherCharacterSetIsRead() throws IOException {
    assertThat(ids(Files.writeString(folder.resolve("latin"), conll("Zoë"), ISO_8859_1)))
        .containsExactly("Zoë");
  }

  @ParameterizedTest
  @CsvSource({"litbank/conll, 100, 210532, 29103", "animal-farm, 1, 34979, 1705"})
  void theCorporaHaveTheirPublishedSizes(String corpus, int documents, int words, int mentions) {
    List<LabelledDocument> read = GoldFiles.read(List.of(Corpora.path(corpus)));

    assertThat(read).hasSize(documents);
    assertThat(read.stream().mapToInt(gold -> gold.document().wordCount()).sum()).isEqualTo(words);
    assertThat(read.stream().flatMap(gold -> gold.clusters().stream()).mapToInt(List::size).sum())
        .isEqualTo(mentions);
  }

  @Test
  void gumHasATypeForEveryEntityAndSpeakersInItsTalk() {
    List<LabelledDocument> dev = GoldFiles.read(List.of(Corpora.path("gum/dev")));

    assertThat(dev.stream().flatMap(gold -> gold.entities().stream()).map(e -> e.type()).distinct())
        .containsExactlyInAnyOrder(
            "abstract",
            "animal",
            "event",
            "object",
            "organization",
            "person",
            "place",
            "plant",
            "substance",
            "time");
    assertThat(dev)
        .hasSize(20)
        .filteredOn(gold -> gold.document().id().equals("GUM_conversation_grounded"))
        .singleElement()
        .satisfies(gold -> assertThat(gold.document().speakers()).startsWith("Kendra", "Sabrina"));
  }

  @Test
  void everySpellingOfJsonLinesIsReadAndEachFileOnce() throws IOException {
    String row = "{\"id\": \"%s\", \"sentences\": [], \"clusters\": []}";
    Path first = write("a.jsonl", row.formatted("a"));
    write("b.json", row.formatted("b"));
    write("c.JSONL", row.formatted("c"));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("d.jsonl.gz")))) {
      out.write(row.formatted("d").getBytes(UTF_8));
    }
    Files.createSymbolicLink(folder.resolve("link.jsonl"), first);

    assertThat(GoldFiles.read(List.of(folder, first)))
        .extracting(gold -> gold.document().id())
        .containsExactly("a", "b", "c", "d");
  }

  @Test
  void validUtf8IsNeverTakenForAnotherSet() throws IOException {
    String name = "Góngora y García, Cortázar, Martí ".repeat(40).strip();

    assertThat(ids(write("spanish", conll(name)))).containsExactly(name);
  }

  private static void assertRefused(Path path, String message) {
    assertThatThrownBy(() -> ids(path))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private static List<String> ids(Path path) {
    return GoldFiles.read(List.of(path)).stream().map(gold -> gold.document().id()).toList();
  }

  private static String conll(String name) {
    return "#begin document (" + name + "); part 0\nd 0 0 Ann (1)\n#end document\n";
  }

  private Path write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
