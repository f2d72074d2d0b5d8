package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.annotate.Runs.annotate;
import static org.longcoref.annotate.Runs.query;
import static org.longcoref.annotate.Runs.row;
import static org.longcoref.annotate.Runs.succeed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cli.Cli;
import org.longcoref.gold.GoldFiles;
import org.longcoref.replay.Replay;
import org.longcoref.run.Manifest;
import org.longcoref.storage.TroubledFileSystem;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;

class AnnotateTest {
  private static final String MISPLACED_MENTIONS =
      """
      select count(*) from (select doc_id, unnest(mentions) m from clusters) join documents using (doc_id)
      where substring(text, m.begin + 1, m."end" - m.begin) <> m.text""";
  private static final String WRONG_COUNTERS =
      """
      select count(*) from cache_stats s left join
        (select doc_id, sum(len(mentions)) found, count(*) n from clusters group by 1) using (doc_id)
      where local_hits + global_hits + recalls + new_entities <> s.mentions + dropped
        or s.mentions <> coalesce(found, 0) or entities <> coalesce(n, 0)""";

  @TempDir Path folder;
  private Path in;
  private Path out;

  @BeforeEach
  void name() {
    in = folder.resolve("in.jsonl");
    out = folder.resolve("out");
  }

  @Test
  void everyDocumentLandsInStatsOrInErrors() throws IOException {
    Files.write(
        in,
        List.of(
            row("a", "😀 Zoë met André. She thanked him.  Then 𝒜da and her brother left ."),
            row("empty", ""),
            "{\"id\": \"null\", \"text\": null}",
            row("empty", ""),
            row(
                "ru",
                "Мороз и солнце, день чудесный, ещё ты дремлешь, друг прелестный. ".repeat(9))));
    Cli run = succeed(in, out, "--candidates", "0.4");

    assertThat(query(out, "select doc_id, not_english, gold_misses from cache_stats order by 1"))
        .containsExactly("a|false|null", "empty|false|null", "ru|true|null");
    assertThat(query(out, "select doc_id, reason from errors order by 1"))
        .containsExactly("empty|duplicate_id", "null|null_text");
    assertThat(query(out, "select message from errors where doc_id = 'empty'").get(0))
        .contains("in.jsonl:2");
    assertThat(query(out, "select text[3:5] from documents where doc_id = 'a'"))
        .containsExactly("Zoë");
    assertThat(query(out, "select count(*) > 0 from clusters where doc_id = 'a'"))
        .containsExactly("true");
    assertThat(query(out, MISPLACED_MENTIONS)).containsExactly("0");
    assertThat(query(out, WRONG_COUNTERS)).containsExactly("0");
    assertThat(run.out())
        .contains("Annotated 3 documents", "Rejected 2 documents", "1 duplicate_id")
        .contains("1 document seems not to be in English", "Most mentioned in a:");

    Manifest manifest = Runs.manifest(out);
    Manifest.Counts counts = manifest.counts();
    assertThat(
            query(
                out, "select count(*), sum(words), sum(mentions), sum(entities) from cache_stats"))
        .containsExactly(
            "%d|%d|%d|%d"
                .formatted(
                    counts.documents(), counts.words(), counts.mentions(), counts.entities()));
    assertThat(manifest.settings().precision()).isEqualTo("fp32");
    assertThat(manifest.model().checksum()).hasSize(64);
    assertThat(manifest.times().stages())
        .containsOnlyKeys("start_up", "survey", "annotate", "finish");
    Map<String, Double> inTasks = manifest.times().taskStages();
    assertThat(inTasks).containsOnlyKeys("splitting", "encoding", "finding", "linking", "writing");
    assertThat(inTasks.values().stream().mapToDouble(Double::doubleValue).sum())
        .isPositive()
        .isLessThanOrEqualTo(manifest.times().taskSeconds());
    assertThat(manifest.times().encoderMultiplyAccumulates()).isGreaterThan(counts.words());
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder(
            "manifest.json",
            "_SUCCESS",
            "_units.json",
            "clusters",
            "quotations",
            "sections",
            "cache_stats",
            "documents",
            "errors");
  }

  @Test
  void emptyTablesHaveTheirColumns() throws IOException {
    succeed(Files.writeString(folder.resolve("in.txt"), ""), out);
    for (Table table : Table.values()) {
      assertThat(query(out, "select column_name from (describe " + table.folderName() + ")"))
          .containsExactly(table.schema().fieldNames());
    }
    assertThat(query(out, "select doc_id from clusters union all select doc_id from errors"))
        .isEmpty();
  }

  @Test
  void sparkReadsTheTablesFromAFolderWithAnAwkwardName() throws IOException {
    Path awkward = folder.resolve("run [1] of {a,b} 100% #é");
    succeed(Runs.corpus(in, 5), awkward, "--no-text");
    assertThat(Table.CACHE_STATS.read(TestSpark.session(), awkward.toString()).count())
        .isEqualTo(5);
    assertThat(awkward.resolve("documents")).doesNotExist();
    assertThat(Runs.manifest(awkward).tables())
        .containsExactly("clusters", "quotations", "sections", "cache_stats", "errors");
  }

  @Test
  void clustersDoNotDependOnPacking() throws IOException {
    Path apart = folder.resolve("apart");
    succeed(Runs.corpus(in, 40), out, "--unit-words", 1_000_000);
    succeed(in, apart, "--unit-words", 150);
    assertThat(Runs.manifest(out).work().units()).isEqualTo(1);
    assertThat(Runs.manifest(apart).work().units()).isGreaterThan(5);
    String spans =
        "select doc_id, cluster_id, [(m.first_word, m.last_word) for m in mentions]::varchar from clusters order by all";
    assertThat(query(apart, spans)).isNotEmpty().isEqualTo(query(out, spans));
    // Spark has two cores here: both go to a lone unit, and one to each of many.
    assertThat(Runs.manifest(out).work().executors().get(0).threads()).isEqualTo(2);
    assertThat(Runs.manifest(apart).work().executors().get(0).threads()).isEqualTo(1);
  }

  @Test
  void aLimitTakesTheFirstDocumentsAcrossPartitions() throws IOException {
    // Each line fills most of an input partition, but costs the model little.
    Files.write(
        in,
        IntStream.range(0, 12).mapToObj(n -> row("d" + n, "Hi" + " ".repeat(900_000))).toList());
    succeed(in, out, "--limit", 6, "--no-text");
    assertThat(query(out, "select doc_id from cache_stats order by 1"))
        .containsExactly("d0", "d1", "d2", "d3", "d4", "d5");
  }

  @Test
  void aDocumentPastTheLimitIsAnError() throws IOException {
    Files.write(in, List.of(row("long", "a ".repeat(5_000_001)), row("short", "Hello")));
    succeed(in, out);
    assertThat(query(out, "select doc_id, reason, message from errors").get(0))
        .startsWith("long|too_long|")
        .contains("the limit is 5,000,000");
    assertThat(query(out, "select doc_id from cache_stats")).containsExactly("short");
  }

  @Test
  void aRunInWhichMostDocumentsFailStopsBeforeItWrites() throws IOException {
    List<String> lines = new ArrayList<>(List.of(row("good", "Nora left.")));
    IntStream.range(0, 30).forEach(n -> lines.add("{\"id\": " + n + ", \"text\": null}"));
    Cli run = annotate(Files.write(in, lines), out);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .contains("30 of 31", "null_text", "in.jsonl", "--keep-going")
        .hasLineCount(1);
    assertThat(out).doesNotExist();

    succeed(in, out, "--keep-going");
    assertThat(query(out, "select count(*) from errors")).containsExactly("30");
  }

  @Test
  void soDoesOneInWhichMostIdsRepeat() throws IOException {
    Cli run = annotate(Files.write(in, Collections.nCopies(40, row("same", "Hello."))), out);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("most ids repeat", "--id-column");
  }

  @Test
  void labelsAreReplayedForTheGoldColumns() {
    Path labelled = Corpora.litbank("dev").get(0);
    succeed(labelled, out, "--cache", "lru:3");
    Replay replay = Replay.of(GoldFiles.read(List.of(labelled)).get(0), CacheSpec.parse("lru:3"));
    assertThat(replay.misses()).isPositive();
    assertThat(query(out, "select cache, gold_mentions, gold_misses from cache_stats"))
        .containsExactly("lru:3|" + replay.mentions() + "|" + replay.misses());
  }

  @Test
  void aModelIsReadFromAHadoopUri() throws IOException {
    TestSpark.session();
    String uri = TroubledFileSystem.uri(Runs.MODEL);
    Runs.corpus(in, 2);
    assertThat(Cli.run("annotate", in, "--output", out, "--model", uri).status()).isZero();
    assertThat(Runs.manifest(out).model().location()).isEqualTo(uri);
    assertThat(Cli.run("annotate", in, "--output", out, "--model", uri + "/no").err())
        .contains(uri + "/no is not a model folder");
  }

  @Test
  void aMissingGpuIsRefusedAndLeavesNothing() throws IOException {
    Cli run = annotate(Runs.corpus(in, 2), out, "--device", "gpu");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("No GPU").hasLineCount(1);
    assertThat(out).doesNotExist();
  }

  @Test
  void aBookIsResolvedToItsEnd() {
    succeed(Corpora.path("books/11_alices_adventures_in_wonderland.txt"), out);
    assertThat(query(out, MISPLACED_MENTIONS)).containsExactly("0");
    assertThat(query(out, WRONG_COUNTERS)).containsExactly("0");
    assertThat(
            query(
                out,
                "select (select max(mentions[-1].last_word) from clusters) > words - 100 from cache_stats"))
        .containsExactly("true");
  }

  @Test
  void theDefaultModelFindsWhoIsWho() throws IOException {
    TestSpark.session();
    Path story =
        Files.writeString(
            folder.resolve("story.txt"),
            "Nora Hale came home late. Her brother had waited up, and he was cross with her. She only laughed.");
    Cli run = Cli.run("annotate", story, "--output", out);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(query(out, "select unnest(mentions).text from clusters where name = 'Nora Hale'"))
        .containsExactly("Nora Hale", "Her", "her", "She");
    assertThat(run.out()).containsPattern("4 +Nora Hale");
  }

  @Test
  void anotherTextUnderATakenIdIsAnnotatedWithItsSource() throws IOException {
    Path inputs = Files.createDirectory(folder.resolve("inputs"));
    for (String month : List.of("a", "b", "c")) {
      Files.writeString(
          inputs.resolve(month + ".csv"),
          IntStream.rangeClosed(1, 15)
              .mapToObj(n -> n + "," + (n == 2 ? "Same" : month) + "\n")
              .collect(Collectors.joining("", "id,text\n", "")));
    }
    Files.writeString(inputs.resolve(".DS_Store"), "");

    Cli run = succeed(inputs, out);

    assertThat(
            query(
                out,
                "select doc_id, text from documents where doc_id similar to '[12](@.*)?' order by 1"))
        .containsExactly("1|a", "1@b.csv:2|b", "1@c.csv:2|c", "2|Same");
    assertThat(query(out, "select doc_id, reason from errors"))
        .containsExactly("2|duplicate_id", "2|duplicate_id");
    assertThat(run.out())
        .contains("Annotated 43 documents", "28 documents had the id of another text");
    assertThat(Runs.manifest(out).inputs().skipped()).containsExactly(Map.entry("hidden", 1L));
  }

  @Test
  void filesOfOneNameInTwoFoldersAreBothAnnotated() throws IOException {
    for (String year : List.of("y23", "y24")) {
      Files.writeString(Files.createDirectory(folder.resolve(year)).resolve("report.txt"), year);
    }

    succeed(folder.resolve("y23"), out, folder.resolve("y24"));

    assertThat(query(out, "select doc_id, text from documents order by 1"))
        .containsExactly("report.txt|y23", "report.txt@y24/report.txt|y24");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "in.csv|id,text~|holds no documents",
        "in.jsonl|{'text':null}~{'text':null}|No document can be annotated (2 null_text)",
        "in.pdf|%PDF-1.4|in.pdf is a binary file"
      })
  void aRunThatAnnotatesNothingFails(String name, String content, String message)
      throws IOException {
    Cli run =
        annotate(
            Files.writeString(folder.resolve(name), content.replace('~', '\n').replace('\'', '"')),
            out,
            "--keep-going");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).hasLineCount(1);
    assertThat(out).doesNotExist();
  }

  @Test
  void aTableWithBackslashEscapesStopsTheRunAndNamesTheFlag() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("in.csv"),
            "id,text\n0,Hi\n1,\"Ann said \\\"go\\\".\nThen, she left.\"\n");

    Cli run = annotate(table, out);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("backslashes", "--quoting backslash").hasLineCount(1);
  }

  @Test
  void aPasswordInAUriIsNeitherStoredNorShown() throws IOException {
    TestSpark.session();
    String server = "troubled://ann:OPEN-SESAME@host";
    Runs.corpus(in, 2);

    Cli run =
        Cli.run("annotate", server + in, "--output", server + out, "--model", server + Runs.MODEL);
    Cli noInput = Cli.run("annotate", server + in + "x", "--output", out);
    Cli noModel = Cli.run("annotate", in, "--output", out, "--model", server + folder);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(
            List.of(
                run,
                noInput,
                noModel,
                Runs.contents(out),
                Files.readString(out.resolve("manifest.json")),
                Files.readString(out.resolve("_units.json"))))
        .allSatisfy(
            shown ->
                assertThat(shown.toString()).contains("ann:***@host").doesNotContain("SESAME"));
  }
}
