package org.longcoref.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.longcoref.corpus.Reading.brief;
import static org.longcoref.corpus.Reading.list;
import static org.longcoref.corpus.Reading.read;
import static org.longcoref.corpus.Reading.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.security.AccessControlException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;
import org.longcoref.input.InputFile;
import org.longcoref.input.InputOptions;
import org.longcoref.storage.TroubledFileSystem;

class ListingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "two words.txt",
        "ch[1].txt",
        "{a,b}.txt",
        "a,b.txt",
        "100%.txt",
        "a%20b.txt",
        "LOUD.TXT",
        "_draft.txt",
        "12:30 call.txt",
        "what?.txt",
        "#1*.txt",
        "Zoë.txt",
        "no-extension",
        "...And Justice.txt",
        "a\\b.txt"
      })
  void anyNameWorksByItselfInAFolderAndByAGlob(String name) throws IOException {
    Path file = write(folder, "in [x]/" + name, "Hello");
    List<String> expected = List.of(name + "=Hello");

    assertThat(brief(read(file))).isEqualTo(expected);
    assertThat(brief(read(file.toUri()))).isEqualTo(expected);
    assertThat(brief(read(file.getParent()))).isEqualTo(expected);
    assertThat(brief(read(file.getParent() + "/*"))).isEqualTo(expected);
    assertThat(read(file).get(0).source()).isEqualTo(file.toString());
  }

  @Test
  void aTextIsNamedByItsPathBelowAFolderAndByItsNameInAGlob() throws IOException {
    write(folder, "b/deep/two.txt", "2");
    write(folder, "a/one.txt", "1");
    write(folder, "a/one.md", "3");

    assertThat(brief(read(folder)))
        .containsExactly("a/one.md=3", "a/one.txt=1", "b/deep/two.txt=2");
    assertThat(brief(read(folder + "/*/*.txt"))).containsExactly("one.txt=1");
    assertThat(brief(read(folder + "/**/*.{txt,x}"))).containsExactly("one.txt=1", "two.txt=2");
  }

  @Test
  void whatIsSkippedIsListedWithItsReason() throws IOException {
    write(folder, "a.txt", "a");
    write(folder, ".DS_Store", "x");
    write(folder, "_SUCCESS", "");

    Files.createSymbolicLink(folder.resolve("loop"), folder);

    FileCorpus corpus = list(InputOptions.DEFAULT, folder);

    assertThat(corpus.files()).extracting(InputFile::name).containsExactly("a.txt");
    assertThat(corpus.skipped())
        .containsExactlyInAnyOrder(
            new Skipped(folder + "/.DS_Store", "hidden"),
            new Skipped(folder + "/_SUCCESS", "another program's bookkeeping"),
            new Skipped(folder + "/loop", "link to a folder above it"));
  }

  @Test
  void theFingerprintFollowsTheInputButNotAnOutputInsideIt() throws IOException {
    write(folder, "a.txt", "a");
    String before = fingerprint();

    write(folder, "out/manifest.json", "{}");
    assertThat(fingerprint()).isEqualTo(before);

    write(folder, "a.txt", "longer");
    assertThat(fingerprint()).isNotEqualTo(before);
  }

  @Test
  void anInputThatGivesNothingIsRefused() {
    assertThatThrownBy(() -> read(folder + "/typo.txt"))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            folder + "/typo.txt does not exist. Give a file, a folder or a glob in quotes.");
    for (String input : List.of(folder.toString(), folder + "/*.txt")) {
      assertThatThrownBy(() -> read(input))
          .isInstanceOf(BadInputException.class)
          .hasMessageStartingWith(input + " gives no files to read.");
    }
    assertThatThrownBy(() -> read("nosuch://x/y"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("needs a Hadoop connector for nosuch:");
    assertThatThrownBy(() -> read("/dev/null"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("pipe or a device");
  }

  @Test
  void aStrayTableIsARowOfErrorsButAFolderOfWrongTablesIsRefused() throws IOException {
    write(folder, "book.txt", "It rained all day, and all night too.");
    write(folder, "list.csv", "a,b\n1,2\n");
    assertThat(brief(read(folder))).endsWith("list.csv!missing_column");

    write(folder, "more.csv", "id,body\n" + "1,Hello\n".repeat(20));
    assertThatThrownBy(() -> read(folder)).hasMessageContaining("Its columns are: id, body.");
  }

  @Test
  void whatCannotBeListedIsARowOfErrors() throws IOException {
    write(folder, "a.txt", "a");
    write(folder, "closed/b.txt", "b");
    Files.createSymbolicLink(folder.resolve("gone.txt"), folder.resolve("nowhere"));
    TroubledFileSystem.trouble =
        operation -> {
          if (operation.matches("list .*/closed")) {
            throw new AccessControlException("Permission denied");
          }
        };
    try {
      assertThat(brief(read(TroubledFileSystem.uri(folder))))
          .containsExactly("a.txt=a", "closed!unreadable", "gone.txt!unreadable");
    } finally {
      TroubledFileSystem.trouble = TroubledFileSystem.NONE;
    }
  }

  @Test
  void namesThatCollideInAGlobGoByTheirPaths() throws IOException {
    write(folder, "a/ch1.txt", "1");
    write(folder, "b/ch1.txt", "2");
    write(folder, "b/ch2.txt", "3");

    assertThat(brief(read(folder + "/*/*.txt")))
        .containsExactly("a/ch1.txt=1", "b/ch1.txt=2", "ch2.txt=3");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json, a Delta",
    ".hoodie/hoodie.properties, a Hudi",
    "metadata/v1.metadata.json, an Iceberg"
  })
  void aTableWithALogIsNeverReadAsLooseFiles(String log, String kind) throws IOException {
    write(folder, "table/" + log, "{}");
    Path part = write(folder, "table/year=2024/part-0.parquet", "PAR1");

    for (Object input : List.of(folder, part, part.getParent(), folder + "/**/*.parquet")) {
      assertThatThrownBy(() -> read(input))
          .isInstanceOf(BadInputException.class)
          .hasMessageStartingWith(folder + "/table is " + kind + " table");
    }
  }

  private String fingerprint() {
    return FileCorpus.list(
            List.of(folder.toString()),
            InputOptions.DEFAULT,
            Reading.HADOOP,
            new org.apache.hadoop.fs.Path(folder + "/out/"))
        .fingerprint();
  }
}
