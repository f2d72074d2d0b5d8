package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.corpus.InputRecord;
import org.longcoref.storage.Folders;
import org.longcoref.storage.TroubledFileSystem;
import org.longcoref.tables.TestSpark;

class SuspectsTest {
  private static final InputRecord BOOK =
      new InputRecord(7, "book", "book.txt", 2, "Nora left", null, null, null, null, null);

  @TempDir Path folder;
  private int harmlessRuns;

  @AfterEach
  void calm() {
    TroubledFileSystem.trouble = TroubledFileSystem.NONE;
  }

  @Test
  void aDocumentOnWhichTheModelFailsIsNamedAndItsNeighboursAreAnnotated() throws IOException {
    TestSpark.session();
    Path in =
        Files.write(
            folder.resolve("in.jsonl"),
            List.of(
                Runs.row("a", "Nora left."),
                Runs.row("bad", "Omar ~ stayed."),
                Runs.row("c", "Ada came.")));
    Path out = folder.resolve("out");

    Cli run =
        Cli.run(
            "annotate",
            in,
            "--output",
            out,
            "--model",
            Runs.modelThatFailsOnATilde(folder.resolve("model")));

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Runs.query(out, "select doc_id from cache_stats order by 1"))
        .containsExactly("a", "c");
    assertThat(Runs.query(out, "select doc_id, reason, message from errors"))
        .singleElement()
        .asString()
        .startsWith("bad|crashed|")
        .contains("index");
  }

  @Test
  void aPassingFaultIsBlamedOnNoDocument() throws IOException {
    AtomicInteger faults = new AtomicInteger(2);
    TroubledFileSystem.trouble =
        operation -> {
          if (operation.matches("create .*attempts/.*cache_stats")
              && faults.getAndDecrement() > 0) {
            throw new IllegalStateException("A passing fault");
          }
        };
    Path out = folder.resolve("out");

    Runs.succeed(
        Files.writeString(folder.resolve("a.txt"), "Nora left."), TroubledFileSystem.uri(out));

    assertThat(faults.get()).isNegative();
    assertThat(Runs.manifest(out).counts().documents()).isOne();
  }

  @Test
  void aMachineOnWhichEverythingFailsFailsTheTask() throws IOException {
    try (Traces traces = traces()) {
      Suspects suspects =
          new Suspects(
              traces,
              2,
              () -> {
                throw new IllegalStateException("The device is lost");
              });
      Suspects.Work failing =
          words -> {
            throw new IllegalStateException("The device is lost");
          };

      assertThatThrownBy(() -> suspects.watch(List.of(BOOK), failing))
          .isInstanceOf(Suspects.TryAgain.class);
      assertThatThrownBy(() -> suspects.watch(List.of(BOOK), failing))
          .hasMessage("The device is lost");
      assertThat(suspects.judge(BOOK).isRejected()).isFalse();
      assertThat(traces.deaths()).isEmpty();
    }
  }

  @Test
  void deathsCountOnlyAloneAndAtTheSameWord() throws Exception {
    assertThat(List.of(dieAt(500), dieAt(500))).containsOnly(false);
    assertThat(harmlessRuns).isZero();

    assertThat(List.of(dieAt(500), dieAt(900), dieAt(100))).containsOnly(false);
    assertThat(harmlessRuns).isEqualTo(3);

    assertThat(dieAt(900)).isTrue();
  }

  /** Leaves what a killed JVM would; gives whether the next task blames the book. */
  private boolean dieAt(int word) throws Exception {
    List<Path> left = new ArrayList<>();
    try (Traces traces = traces()) {
      new Suspects(traces, 2, () -> harmlessRuns++)
          .watch(
              List.of(BOOK),
              words -> {
                words.accept(word);
                Stream.of(folder.toFile().listFiles()).forEach(file -> left.add(file.toPath()));
              });
      for (Path trace : left) {
        Files.write(trace, new byte[0]);
      }
      return new Suspects(traces, 2, () -> {}).judge(BOOK).isRejected();
    }
  }

  private Traces traces() throws IOException {
    var path = Folders.path(folder.toString());
    return new Traces(Folders.fileSystem(path, new Configuration()), path);
  }
}
