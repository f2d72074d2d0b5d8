package org.longcoref.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.annotate.Runs.annotate;
import static org.longcoref.annotate.Runs.succeed;
import static org.longcoref.storage.TroubledFileSystem.uri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.annotate.Runs;
import org.longcoref.cli.Cli;
import org.longcoref.run.Manifest;
import org.longcoref.storage.TroubledFileSystem;

class UpdateTest {
  private static final Object[] FLAGS = {"--unit-words", 120, "--keep-column", "desk"};

  @TempDir Path folder;
  private Path input;
  private Path out;
  private final List<String> rows = new ArrayList<>();

  @BeforeEach
  void name() {
    input = folder.resolve("corpus.jsonl");
    out = folder.resolve("out");
    IntStream.range(0, 16)
        .forEach(
            n -> rows.add(row("d" + n, "Nora met " + n + " sailors. “Go,” she said. ", "home")));
  }

  @AfterEach
  void calm() {
    TroubledFileSystem.trouble = TroubledFileSystem.NONE;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void randomChangesAndKillsAlwaysEndAsAFreshRunDoes(long seed) throws IOException {
    Random random = new Random(seed);
    int killed = 0;
    for (int day = 0; day < 4; day++) {
      for (int start = 0; start < 2; start++) {
        for (int change = random.nextInt(4); change >= 0; change--) {
          changeSomething(random);
        }
        killed += updateUntil(1 + random.nextInt(120)).status() == 0 ? 0 : 1;
        assertThat(
                Files.exists(out.resolve("_SUCCESS"))
                    && !Files.readString(out.resolve("manifest.json"))
                        .contains("\"complete\" : true"))
            .isFalse();
      }
      update("--allow-shrink");
      assertEqualsAFreshRun();
    }
    assertThat(killed).isGreaterThan(2);
  }

  @Test
  void onlyWhatIsNewIsResolvedAndOtherPartsStay() throws IOException {
    update();
    Map<String, Object> before = Runs.files(out.resolve("clusters"));
    rows.set(3, row("d3", "Omar left. ", "home"));
    rows.set(4, rows.get(4).replace("home", "sport"));
    rows.remove(15);
    rows.add(row("new", "Ida came. ", "home"));

    assertThat(update().out()).contains("1 added, 1 changed, 1 removed");

    assertThat(Runs.manifest(out).times().words()).isEqualTo(2 * 3 * 3);
    int parts = before.size();
    before.entrySet().retainAll(Runs.files(out.resolve("clusters")).entrySet());
    assertThat(before).hasSizeGreaterThanOrEqualTo(parts - 2).isNotEmpty();
    assertEqualsAFreshRun();
  }

  @Test
  void withNoChangeOnlyTheManifestIsWritten() throws IOException {
    update();
    Map<String, Object> before = Runs.files(out);

    update();

    before.entrySet().removeAll(Runs.files(out).entrySet());
    assertThat(before).containsOnlyKeys("manifest.json", "_SUCCESS");
    assertThat(Runs.manifest(out).times().words()).isZero();
  }

  @Test
  void aWithdrawnTextIsLeftInNoFile() throws IOException {
    rows.add(0, row("secret", "Zebulon Quux met Zebulon Quux. ".repeat(20), "home"));
    update();
    assertThat(Cli.run("stats", out).status()).isZero();
    assertThat(out.resolve("report.html")).content().contains("secret");
    assertThat(out.resolve("_units.json")).content().contains("secret");
    rows.remove(0);

    update();

    assertThat(Runs.contents(out))
        .noneMatch(row -> row.contains("Zebulon") || row.contains("secret"));
    assertThat(Runs.files(out).keySet())
        .filteredOn(name -> !name.matches("\\w+/part-\\d+\\.parquet"))
        .containsExactlyInAnyOrder("manifest.json", "_units.json", "_SUCCESS");
    assertThat(out.resolve("_units.json")).content().doesNotContain("Zebulon", "secret");
  }

  @Test
  void anInputThatHasLostMostOfItsDocumentsIsRefused() throws IOException {
    update();
    Map<String, Object> before = Runs.files(out);
    rows.subList(7, 16).clear();
    Files.write(input, rows);

    Cli refused = annotate(input, out, flags("--update"));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("would remove 9 of the run's 16 documents", "--allow-shrink");
    assertThat(Runs.files(out)).isEqualTo(before);
    rows.clear();
    update("--allow-shrink", "--allow-empty");
    assertThat(Runs.contents(out)).isEmpty();
  }

  @Test
  void dailyAdditionsDoNotPileUpFiles() throws IOException {
    update();
    int parts = Runs.files(out.resolve("documents")).size();
    for (int day = 0; day < 5; day++) {
      rows.add(row("day" + day, "Ida came. ", "home"));
      update();
    }
    assertThat(Runs.files(out.resolve("documents"))).hasSizeLessThanOrEqualTo(parts + 1);
  }

  @Test
  void aDamagedPartOfAnUpdatedRunIsMendedByThePlainCommand() throws IOException {
    update();
    rows.set(0, row("d0", "Omar left. ", "home"));
    update();
    Files.writeString(out.resolve("documents/part-00001.parquet"), "torn");

    succeed(input, out, FLAGS);

    assertThat(Runs.manifest(out).times().words()).isBetween(1L, 200L);
    assertEqualsAFreshRun();
  }

  @Test
  void aChangeOfSpeakerIsAChangeAndOtherSettingsAreRefused() throws IOException {
    rows.set(0, "{\"id\": \"talk\", \"text\": \"I left.\", \"speaker\": \"Ada\"}");
    update("--no-text");
    rows.set(0, rows.get(0).replace("Ada", "Ben"));

    assertThat(update("--no-text").out()).contains("0 added, 1 changed, 0 removed");
    assertThat(annotate(input, out, flags("--update")).err()).contains("--no-text was true");
  }

  @Test
  void aRunOfTheFirstReleaseIsAnnotatedAfresh() throws IOException {
    update();
    Path manifest = out.resolve("manifest.json");
    Files.writeString(manifest, Files.readString(manifest).replace("\"quotations\", ", ""));

    assertThat(update().err()).contains("all is annotated again");
    assertEqualsAFreshRun();
  }

  private void changeSomething(Random random) {
    int at = random.nextInt(rows.size());
    String id = "d" + random.nextInt(24);
    switch (random.nextInt(7)) {
      case 0, 1 ->
          rows.add(at, row(id, "Ida met " + random.nextInt(3) + " men. She left. ", "home"));
      case 2 -> rows.set(at, rows.get(at).replace("met", "met and met"));
      case 3 -> rows.set(at, rows.get(at).replace("home", "home" + random.nextInt(9)));
      case 4 -> rows.add(at, random.nextBoolean() ? "{\"broken" : rows.get(at));
      case 5 -> Collections.swap(rows, at, random.nextInt(rows.size()));
      default -> rows.remove(at);
    }
  }

  /** From that operation on the storage does nothing, as if the process had died. */
  private Cli updateUntil(int operation) throws IOException {
    Files.write(input, rows);
    AtomicInteger left = new AtomicInteger(operation);
    TroubledFileSystem.trouble =
        next -> {
          // The claim of a process that died would lapse, but this one lives.
          if (next.matches("(create|rename|delete) .*")
              && !next.contains("/owners")
              && left.decrementAndGet() <= 0) {
            throw new IOException("killed");
          }
        };
    Cli run = annotate(input, uri(out), flags("--update", "--allow-shrink"));
    calm();
    return run;
  }

  private Cli update(Object... more) throws IOException {
    Files.write(input, rows);
    return succeed(
        input, out, Stream.concat(Stream.of(flags("--update")), Stream.of(more)).toArray());
  }

  private void assertEqualsAFreshRun() {
    Path fresh = folder.resolve("fresh");
    succeed(input, fresh, flags("--overwrite"));
    assertThat(answers(out)).isEqualTo(answers(fresh));
    assertThat(Runs.manifest(out).counts()).isEqualTo(Runs.manifest(fresh).counts());
    assertThat(out.resolve("_SUCCESS")).exists();
  }

  /** The last digits of a score depend on the batch that its document was in. */
  private static List<String> answers(Path run) {
    return Runs.contents(run).stream()
        .map(row -> row.replaceAll("(score|confidence)': [-\\d.e]+", ""))
        .sorted()
        .toList();
  }

  private static Object[] flags(Object... more) {
    return Stream.concat(Stream.of(FLAGS), Stream.of(more)).toArray();
  }

  private static String row(String id, String sentences, String desk) {
    return Manifest.JSON
        .createObjectNode()
        .put("id", id)
        .put("text", sentences.repeat(3))
        .put("desk", desk)
        .toString();
  }
}
