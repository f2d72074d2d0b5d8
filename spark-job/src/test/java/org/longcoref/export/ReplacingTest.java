package org.longcoref.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.cli.Cli;
import org.longcoref.released.Release;
import org.longcoref.storage.Owner;
import org.longcoref.storage.TroubledFileSystem;
import org.longcoref.tables.TestSpark;

class ReplacingTest {
  private static final String GERMAN =
      "Komm her! Anna geht heute mit dem Hund spazieren, und sie kommt erst spät abends wieder zurück.";

  @TempDir static Path shared;
  private static Path books;
  private static Path three;
  private static Path one;

  @TempDir Path folder;

  @BeforeAll
  static void annotate() throws IOException {
    TestSpark.session();
    books = Files.createDirectory(shared.resolve("books"));
    Files.writeString(books.resolve("a.txt"), "A met .");
    Files.writeString(books.resolve("report.txt"), "B saw .");
    Files.writeString(books.resolve("german.txt"), GERMAN);
    three = shared.resolve("three");
    one = shared.resolve("one");
    Path model = Release.FOLDER.resolve("trained");
    assertThat(Cli.run("annotate", books, "--output", three, "--model", model).status()).isZero();
    assertThat(
            Cli.run("annotate", books.resolve("a.txt"), "--output", one, "--model", model).status())
        .isZero();
  }

  @AfterEach
  void calm() {
    TroubledFileSystem.trouble = TroubledFileSystem.NONE;
  }

  @ParameterizedTest
  @CsvSource({"html, .html, index.html", "resolved, .txt, _index.jsonl"})
  void aWholeExportReplacesTheOneBeforeAndAChosenDocumentOnlyItself(
      String format, String ending, String index) throws IOException {
    succeed(three, format, folder);
    String listing = Files.readString(folder.resolve(index));
    Files.writeString(folder.resolve("mine" + ending), "mine");
    Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(folder.resolve("a" + ending), mode);

    succeed(three, format, folder, "--overwrite", "--id=german.txt");
    assertThat(folder.resolve(index)).hasContent(listing);
    assertThat(folder.toFile().list()).hasSize(5);

    succeed(one, format, folder, "--overwrite");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("a" + ending, "mine" + ending, index);
    assertThat(folder.resolve(index)).content().doesNotContain("german");
    assertThat(Files.getPosixFilePermissions(folder.resolve("a" + ending))).isEqualTo(mode);
  }

  @Test
  void noRunAndNoInputIsWrittenOver() throws IOException {
    Path latest = Files.createSymbolicLink(folder.resolve("latest"), three);

    assertRefused("belongs to a run", latest, "jsonl", three.resolve("manifest.json"));
    assertRefused("belongs to a run", three, "jsonl", latest.resolve("manifest.json"));
    assertRefused("belongs to a run", three, "jsonl", one.resolve("clusters/part-00000.parquet"));
    assertRefused("report.html would take the place of", three, "html", three);
    assertRefused("is an input of the run", one, "resolved", books.resolve("a.txt"));
    assertRefused("a.txt would take the place of", one, "resolved", books);
    assertThat(books.toFile().list()).hasSize(3);
    assertThat(three.resolve("a.html")).doesNotExist();
  }

  @Test
  void theSameCommandFinishesAnExportThatWasCutOff() throws Exception {
    TroubledFileSystem.trouble =
        operation -> {
          if (operation.equals("rename " + TroubledFileSystem.uri(folder.resolve("report.html")))) {
            throw new IOException("Cut off");
          }
        };
    assertThat(export(three, "html", TroubledFileSystem.uri(folder)).status()).isEqualTo(1);
    assertThat(folder.resolve("a.html")).exists();
    Process dead = new ProcessBuilder("sleep", "60").start();
    Files.createDirectories(
        folder.resolve(".longcoref-" + Owner.of(dead.toHandle()).fileName() + "/files"));
    dead.destroyForcibly().waitFor();

    succeed(three, "html", folder);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("a.html", "german.html", "report.html", "index.html");
  }

  @Test
  void theUserIsToldOfTextThatIsNotEnglish() {
    assertThat(export(three, "resolved", "-", "--id=german.txt"))
        .isEqualTo(
            new Cli(
                0,
                GERMAN,
                "1 document seems not to be in English, the model's one language; such text is left as it is.\n"));
  }

  private static Cli export(Path run, String format, Object output, String... flags) {
    return Cli.run(
        Stream.concat(
                Stream.of("export", run, "--to", format, "--output", output), Stream.of(flags))
            .toArray());
  }

  private static void succeed(Path run, String format, Path output, String... flags) {
    Cli result = export(run, format, output, flags);
    assertThat(result.status()).as(result.err()).isZero();
  }

  private static void assertRefused(String message, Path run, String format, Path output) {
    Cli result = export(run, format, output, "--overwrite");
    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(result.status()).isEqualTo(2);
  }
}
