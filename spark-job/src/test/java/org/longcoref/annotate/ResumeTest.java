package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.longcoref.annotate.Runs.annotate;
import static org.longcoref.annotate.Runs.succeed;
import static org.longcoref.storage.TroubledFileSystem.uri;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cli.Cli;
import org.longcoref.corpus.FileCorpus;
import org.longcoref.corpus.InputRecord;
import org.longcoref.input.InputOptions;
import org.longcoref.model.Device;
import org.longcoref.model.Precision;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.plan.Plan;
import org.longcoref.plan.Survey;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFolder;
import org.longcoref.storage.Folders;
import org.longcoref.storage.TroubledFileSystem;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;
import org.longcoref.udf.Annotator;
import org.longcoref.udf.ShippedModel;

class ResumeTest {
  private static final Object[] SMALL_UNITS = {"--unit-words", 150};

  @TempDir static Path shared;
  private static Path corpus;
  private static Path finished;
  private static List<String> undisturbed;

  @TempDir Path folder;
  private Path out;

  @BeforeAll
  static void runUndisturbed() throws IOException {
    corpus = Runs.corpus(shared.resolve("corpus.jsonl"), 24);
    finished = shared.resolve("finished");
    succeed(corpus, finished, SMALL_UNITS);
    undisturbed = Runs.contents(finished);
  }

  @BeforeEach
  void name() {
    out = folder.resolve("out");
  }

  @AfterEach
  void calm() {
    TroubledFileSystem.trouble = TroubledFileSystem.NONE;
  }

  @ParameterizedTest
  @CsvSource({
    "write .*next-manifest, 1",
    "write .*attempts/.*clusters, 4",
    "write .*done/.*json, 3",
    "write .*next-manifest, 2"
  })
  void aFullDiskEndsTheRunAndCostsNothingButTime(String operation, int occurrence) {
    Cli failed = failAt(operation, occurrence, corpus);
    assertThat(failed.err()).endsWith("Failed: No space left on device.\n").doesNotContain("\tat ");
    assertThatThrownBy(() -> Runs.manifest(out)).hasMessageContaining("longcoref annotate");

    succeed(corpus, uri(out), SMALL_UNITS);
    assertThat(Runs.contents(out)).isEqualTo(undisturbed);
    assertThat(Runs.manifest(out).counts()).isEqualTo(Runs.manifest(finished).counts());
  }

  @Test
  void onlyUnfinishedOrDamagedUnitsAreDoneAgain() throws IOException {
    failAt("write .*next-manifest", 2, corpus);
    Files.writeString(out.resolve("clusters/part-00001.parquet"), "torn");
    Files.delete(out.resolve("_longcoref/done/2.json"));
    Map<String, Object> before = Runs.files(out.resolve("clusters"));

    Cli resumed = succeed(corpus, out);
    Manifest.Work work = Runs.manifest(out).work();
    assertThat(work.resumedUnits()).isEqualTo(work.units() - 2).isPositive();
    assertThat(resumed.err()).contains("Resuming: " + work.resumedUnits() + " of " + work.units());
    before.entrySet().removeAll(Runs.files(out.resolve("clusters")).entrySet());
    assertThat(before).containsOnlyKeys("part-00001.parquet", "part-00002.parquet");
    assertThat(Runs.contents(out)).isEqualTo(undisturbed);
  }

  @Test
  void attemptsThatSparkDidNotChooseNeverReachTheTables() throws Exception {
    SparkSession spark = TestSpark.session();
    Configuration hadoop = spark.sparkContext().hadoopConfiguration();
    JavaRDD<InputRecord> records =
        FileCorpus.list(
                List.of(corpus.toString()), InputOptions.DEFAULT, hadoop, Folders.path(uri(out)))
            .records(spark);
    Survey survey = Survey.of(records);
    Plan plan = new Plan(survey.weights, survey.digests, 150);
    List<Table> tables = List.of(Table.values());
    PrintWriter quiet = new PrintWriter(Writer.nullWriter());
    try (RunFolder run = new RunFolder(uri(out), hadoop)) {
      run.claim(quiet);
      UnitStage stage = new UnitStage(records, "", plan, run.recover(plan, tables), tables, run);
      // Rivals use another cache, so that any row of theirs would show.
      JavaRDD<String> rivals = stage.attempts(annotator("lru:1"));
      JavaFutureAction<Long> alongside = rivals.countAsync();
      run.finishTables(
          tables, stage.run(annotator("dual:25+25"), null, new Audience(quiet, quiet, false)));
      assertThat(alongside.get() + rivals.count()).isEqualTo(2L * plan.units.size());
    }
    assertThat(Runs.contents(out)).isEqualTo(undisturbed);
  }

  @Test
  void aFinishedRunIsLeftAsItIs() throws IOException {
    Map<String, Object> before = Runs.files(finished);
    assertThat(succeed(corpus, finished).err()).contains("already complete");
    Files.setLastModifiedTime(corpus, FileTime.fromMillis(1_000_000));
    assertThat(succeed(corpus, finished).out()).contains("Annotated 24 documents");
    assertThat(Runs.files(finished)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "--cache=lru:5, --cache was dual:25+25 and is now lru:5",
    "--no-recall, --recall was true and is now false",
    "--limit=3, --limit was unset and is now 3",
    "--no-text, --no-text was false and is now true",
    "--text-column=id, --text-column was auto and is now id"
  })
  void aChangedSettingIsRefusedByName(String flag, String message) {
    Cli run = annotate(corpus, finished, flag);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message, "--overwrite");
  }

  @Test
  void aChangedModelIsRefused() throws IOException {
    Path other = TinyModel.create(folder.resolve("other")).folder();
    Files.writeString(other.resolve("config.json"), " ", StandardOpenOption.APPEND);
    Cli run =
        Cli.run("annotate", corpus, "--output", finished, "--model", other, "--precision", "fp32");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("the model was tiny (");
  }

  @Test
  void changedInputIsRefusedByNameUntilItIsRestored() throws IOException {
    Path inputs = Files.createDirectory(folder.resolve("inputs"));
    Path edited = Files.writeString(inputs.resolve("a.txt"), "Nora left.");
    Path removed = Files.writeString(inputs.resolve("b.txt"), "Omar stayed.");
    failAt("write .*next-manifest", 2, inputs);

    Files.writeString(edited, "Nina left.");
    Path added = Files.move(removed, inputs.resolve("c.txt"));
    Cli run = annotate(inputs, out);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("a.txt has changed", "b.txt is gone", "c.txt is new");

    Files.writeString(edited, "Nora left.");
    Files.move(added, removed);
    succeed(inputs, out);
  }

  @Test
  void inputThatChangesDuringTheRunIsNotCommitted() throws IOException {
    Path text = Files.writeString(folder.resolve("a.txt"), "Nora left.");
    TroubledFileSystem.trouble =
        operation -> {
          if (operation.matches("rename .*manifest.json")) {
            Files.writeString(text, "Nina left.");
          }
        };
    Cli run = annotate(text, uri(out));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("The input changed while it was being read");
    assertThat(out.resolve("cache_stats")).isEmptyDirectory();
  }

  @Test
  void overwritingRemovesOnlyWhatARunWrote() throws IOException {
    FileUtils.copyDirectory(finished.toFile(), out.toFile());
    Files.writeString(out.resolve("notes.txt"), "mine");
    Files.writeString(out.resolve("errors/_notes.txt"), "mine");
    Files.writeString(out.resolve("report.html"), "mine");
    Files.writeString(
        Files.createDirectories(out.resolve("stats/summary")).resolve("part-00000-mine.parquet"),
        "mine");
    succeed(corpus, out, "--overwrite", "--limit", 2, "--no-text");
    assertThat(Runs.files(out))
        .containsOnlyKeys(
            "manifest.json",
            "notes.txt",
            "_units.json",
            "_SUCCESS",
            "report.html",
            "stats/summary/part-00000-mine.parquet",
            "errors/_notes.txt",
            "clusters/part-00000.parquet",
            "cache_stats/part-00000.parquet",
            "quotations/part-00000.parquet",
            "sections/part-00000.parquet",
            "errors/part-00000.parquet");
    assertThat(Runs.query(out, "select count(*) from cache_stats")).containsExactly("2");
  }

  @Test
  void anotherToolsFolderIsNeverWrittenOver() throws IOException {
    Files.writeString(Files.createDirectory(out).resolve("notes.txt"), "mine");
    assertThat(annotate(corpus, out).err()).contains("is not empty (it has notes.txt)");
    Files.writeString(
        Files.createDirectory(out.resolve("clusters")).resolve("part-00000.parquet"), "");
    assertThat(annotate(corpus, out, "--overwrite").err())
        .contains("has \"clusters\" but no manifest");
    Files.writeString(out.resolve("manifest.json"), "{\"name\": \"a web app\"}");
    Map<String, Object> before = Runs.files(out);
    assertThat(annotate(corpus, out, "--overwrite").err()).contains("another tool's");
    assertThat(annotate(corpus, out.resolve("notes.txt")).err()).contains("is a file");
    assertThat(annotate(corpus, out.resolve("notes.txt/below")).err()).contains("Cannot write to");
    assertThat(Runs.files(out)).hasSize(3).isEqualTo(before);
  }

  @Test
  void aReaderIsToldOfALaterFormatOrADamagedManifest() throws IOException {
    String manifest = Files.readString(finished.resolve("manifest.json"));
    Path file = Files.createDirectory(out).resolve("manifest.json");
    Files.writeString(
        file, manifest.replaceFirst("\"format_version\" : 1", "\"format_version\" : 2"));
    assertThatThrownBy(() -> Runs.manifest(out)).hasMessageContaining("from a later longcoref");
    Files.writeString(file, manifest.substring(0, 200));
    assertThatThrownBy(() -> Runs.manifest(out)).hasMessageContaining("is damaged");
  }

  private static Annotator annotator(String cache) {
    return new Annotator(
        ShippedModel.inPlace(new ModelFiles(Runs.MODEL, Runs.MODEL.resolve("encoder"))),
        new ResolveOptions(CacheSpec.parse(cache), true, 0),
        Device.CPU,
        Precision.FP32,
        0);
  }

  /** Hadoop reports it as an Error, whose constructor is hidden. */
  private static FSError fullLocalDisk() {
    try {
      var constructor = FSError.class.getDeclaredConstructor(Throwable.class);
      constructor.setAccessible(true);
      return constructor.newInstance(new IOException("No space left on device"));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Hadoop's FSError has changed", e);
    }
  }

  /** From that operation on, nothing more can be written. */
  private Cli failAt(String operation, int occurrence, Path input) {
    AtomicInteger seen = new AtomicInteger();
    AtomicBoolean full = new AtomicBoolean();
    TroubledFileSystem.trouble =
        next -> {
          if (next.matches(operation) && seen.incrementAndGet() == occurrence) {
            full.set(true);
          }
          if (full.get() && next.startsWith("write")) {
            throw fullLocalDisk();
          }
        };
    Cli run = annotate(input, uri(out), SMALL_UNITS);
    calm();
    assertThat(run.status()).as(run.err()).isEqualTo(1);
    return run;
  }
}
