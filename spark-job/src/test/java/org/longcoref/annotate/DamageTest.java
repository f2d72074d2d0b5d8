package org.longcoref.annotate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.cli.Cli;
import org.longcoref.released.Release;
import org.longcoref.run.Manifest;

class DamageTest {
  private enum Harm {
    CUT,
    EMPTY,
    REMOVE
  }

  @TempDir static Path shared;
  private static Path corpus;
  private static Path finished;

  @TempDir Path folder;

  @BeforeAll
  static void finishARun() throws IOException {
    corpus = Runs.corpus(shared.resolve("corpus.jsonl"), 8);
    finished = shared.resolve("finished");
    Runs.succeed(corpus, finished, "--unit-words", 100);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noHarmToOneFileChangesAnExportInSilence(boolean ofTheFirstRelease) throws IOException {
    Path run = ofTheFirstRelease ? Release.copyOfOutput(folder) : copy();
    Cli whole = export(run);
    assertThat(whole.status()).as(whole.err()).isZero();
    Random random = new Random(1);
    List<String> names =
        Runs.files(run).keySet().stream()
            .filter(name -> !name.startsWith("stats/") && !name.equals("_SUCCESS"))
            .toList();
    assertThat(names).hasSizeGreaterThan(4);

    for (String name : names) {
      Path file = run.resolve(name);
      byte[] bytes = Files.readAllBytes(file);
      for (Harm harm : Harm.values()) {
        switch (harm) {
          case CUT -> Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
          case EMPTY -> Files.write(file, new byte[0]);
          case REMOVE -> Files.delete(file);
        }
        Cli harmed = export(run);
        if (harmed.status() == 0) {
          assertThat(harmed).as("%s %s", harm, name).isEqualTo(whole);
        } else {
          // The first release lists no parts, so a missing one is known by its table alone.
          String named =
              ofTheFirstRelease && harm == Harm.REMOVE ? name.replaceFirst("/.*", "") : name;
          assertThat(harmed.err()).as("%s %s", harm, name).contains(named).hasLineCount(1);
          assertThat(harmed.status()).isEqualTo(2);
          assertThat(Cli.run("stats", run).err()).isEqualTo(harmed.err());
        }
        Files.write(file, bytes);
      }
    }
  }

  @Test
  void aChangedByteOrACopiedPartIsNamed() throws IOException {
    Path run = copy();
    Path part = run.resolve("documents/part-00001.parquet");
    Path copied = Files.copy(part, part.resolveSibling("part-00001 copy.parquet"));
    assertThat(export(run).err()).contains("part-00001 copy.parquet", "not one of the run's parts");
    Files.delete(copied);

    byte[] bytes = Files.readAllBytes(part);
    bytes[new String(bytes, ISO_8859_1).indexOf("sailors")] = 't';
    Files.write(part, bytes);

    assertThat(export(run).err()).startsWith(part + " is damaged.").hasLineCount(1);
  }

  @Test
  void theSameCommandDoesAgainOnlyWhatIsDamaged() throws IOException {
    Path run = copy();
    Files.write(run.resolve("cache_stats/part-00000.parquet"), new byte[0]);
    Path zeroed = run.resolve("documents/part-00001.parquet");
    Files.write(zeroed, new byte[(int) Files.size(zeroed)]);

    assertThat(Runs.succeed(corpus, run).err())
        .contains(
            "cache_stats/part-00000.parquet has 0 bytes",
            "documents/part-00001.parquet is cut short or overwritten");

    Manifest.Work work = Runs.manifest(run).work();
    assertThat(work.resumedUnits()).isEqualTo(work.units() - 2).isPositive();
    assertThat(Runs.contents(run)).isEqualTo(Runs.contents(finished));
    assertThat(export(run)).isEqualTo(export(finished));
  }

  @Test
  void withoutItsListOfUnitsADamagedRunIsDoneAgainWhole() throws IOException {
    Path run = copy();
    Files.delete(run.resolve("_units.json"));
    Files.delete(run.resolve("cache_stats/part-00000.parquet"));

    Runs.succeed(corpus, run);

    assertThat(Runs.contents(run)).isEqualTo(Runs.contents(finished));
  }

  private Path copy() throws IOException {
    FileUtils.copyDirectory(finished.toFile(), folder.resolve("run").toFile());
    return folder.resolve("run");
  }

  private static Cli export(Path run) {
    return Cli.run("export", run, "--to", "jsonl", "--output", "-");
  }
}
