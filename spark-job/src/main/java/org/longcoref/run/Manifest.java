package org.longcoref.run;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.corpus.Corpus;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;

/**
 * A run's manifest.json: what made the tables, and whether they are whole.
 *
 * @param writer "longcoref", which tells this file from another tool's of the same name
 * @param version of longcoref
 * @param tables the folders that the run writes
 * @param counts zero until the run is complete
 * @param parts the size of each of the tables' files, by its path in the folder; null in a run of
 *     the first release
 * @param update null unless the run has been updated
 */
public record Manifest(
    int formatVersion,
    String writer,
    String version,
    boolean complete,
    Model model,
    Settings settings,
    Inputs inputs,
    List<String> tables,
    Counts counts,
    Work work,
    Times times,
    @Nullable Map<String, Long> parts,
    @Nullable Update update) {
  public static final int FORMAT_VERSION = 1;
  private static final String FILE = RunFiles.MANIFEST;
  public static final String WRITER = "longcoref";
  public static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** The model by its own name, by what --model was, and by one SHA-256 for all its files. */
  public record Model(String name, String location, String checksum) {}

  /**
   * The flags that shape the tables.
   *
   * @param precision what the executors chose; null until the run is complete
   * @param cast a checksum of the user's cast; null if there is none
   * @param reading the flags that say how the input is read
   * @param keptColumns none in a run of the first release
   */
  public record Settings(
      String cache,
      boolean recall,
      double candidates,
      String requestedDevice,
      String requestedPrecision,
      @Nullable String precision,
      @Nullable Long limit,
      boolean text,
      @Nullable String cast,
      Map<String, String> reading,
      List<String> keptColumns,
      @Nullable String where) {
    public Settings {
      keptColumns = Objects.requireNonNullElse(keptColumns, List.of());
    }
  }

  /** How many documents the latest update found to be new, different, and gone. */
  public record Update(long added, long changed, long removed) {}

  /**
   * What was read.
   *
   * @param paths as typed
   * @param files the first thousand
   * @param listing a digest of all files' paths, sizes and times; null with a table or a condition
   * @param digest of every document's content and place
   * @param skipped how many files were passed over, by reason; null in a run of the first release
   */
  public record Inputs(
      List<String> paths,
      long fileCount,
      long bytes,
      List<File> files,
      @Nullable String listing,
      String digest,
      @Nullable Map<String, Long> skipped,
      Corpus.@Nullable Version table) {}

  /** An input file, with the time of its last change in milliseconds since 1970. */
  public record File(String path, long bytes, long modified) {}

  /**
   * Sums over the tables.
   *
   * @param documents rows of cache_stats
   * @param errors rows of errors
   * @param qualifiedIds documents whose id another text had, and so gained their source
   */
  public record Counts(
      long documents,
      long errors,
      long words,
      long mentions,
      long entities,
      long quotations,
      long sections,
      long notEnglish,
      long qualifiedIds,
      Map<String, Long> errorsByReason) {
    public Counts withQualifiedIds(long count) {
      return new Counts(
          documents,
          errors,
          words,
          mentions,
          entities,
          quotations,
          sections,
          notEnglish,
          count,
          errorsByReason);
    }
  }

  /**
   * How the work was divided and where it ran.
   *
   * @param unitWords the length that units were packed to
   * @param resumedUnits those that an earlier start had finished
   * @param application the id that a cluster gave the latest start, if its driver ran there
   */
  public record Work(
      long unitWords,
      int units,
      int resumedUnits,
      List<Executor> executors,
      @Nullable String application) {}

  /** An executor JVM that finished units, and how often it had loaded a model by its last. */
  public record Executor(
      String id,
      String host,
      String hardware,
      String precision,
      @Nullable String assignedGpu,
      int threads,
      int modelLoads,
      int units) {}

  /**
   * Wall-clock times of the latest start, which for a resumed run did only part of the work.
   *
   * @param started in ISO 8601
   * @param seconds in all
   * @param stages seconds of start_up, survey, annotate and finish
   * @param words resolved by this start
   * @param wordsPerSecond those words over the annotate stage
   * @param taskSeconds summed over all units, whichever start did them
   * @param taskStages those of them spent on splitting, encoding, finding, linking and writing
   * @param encoderMultiplyAccumulates likewise over all units
   * @param networkCalls how often those units called into PyTorch
   * @param batchFill the share of their batches' room that they used
   */
  public record Times(
      String started,
      double seconds,
      Map<String, Double> stages,
      long words,
      double wordsPerSecond,
      double taskSeconds,
      Map<String, Double> taskStages,
      long encoderMultiplyAccumulates,
      long networkCalls,
      double batchFill) {}

  /** A table of this run; with no rows, if it is older than that table. */
  public Dataset<Row> read(Table table, SparkSession spark, String run) {
    return tables.contains(table.folderName())
        ? table.read(spark, run)
        : spark.createDataFrame(List.of(), table.schema());
  }

  /**
   * The manifest of a finished run; anything else is refused with the reason. {@link Parts} checks
   * the tables.
   */
  public static Manifest read(Configuration hadoop, String run) {
    Manifest manifest;
    try {
      Path folder = Folders.path(run);
      FileSystem files = Folders.fileSystem(folder, hadoop);
      if (!files.exists(folder)) {
        throw new BadInputException(
            run + " does not exist. Name the folder that `longcoref annotate --output` wrote.");
      }
      manifest = parse(files, new Path(folder, FILE), run);
    } catch (FileNotFoundException e) {
      throw new BadInputException(
          run + " has no " + FILE + ". Name the folder that `longcoref annotate --output` wrote.",
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!manifest.complete()) {
      throw new BadInputException(
          "The run in "
              + run
              + " is not complete. Wait for it, or repeat its `longcoref annotate` command to resume it.");
    }
    return manifest;
  }

  static Manifest parse(FileSystem files, Path file, String run) throws IOException {
    try (InputStream in = files.open(file)) {
      JsonNode json = JSON.readTree(in);
      if (!json.path("writer").asText().equals(WRITER)) {
        throw new BadInputException(
            run
                + " is not a longcoref run: its "
                + FILE
                + " is another tool's. Name another folder.");
      }
      int format = json.path("format_version").asInt();
      if (format > FORMAT_VERSION) {
        throw new BadInputException(
            "%s has output format %d, from a later longcoref; this one knows format %d. Upgrade to use it."
                .formatted(run, format, FORMAT_VERSION));
      }
      for (String part :
          List.of("model", "settings", "inputs", "tables", "counts", "work", "times")) {
        if (!json.hasNonNull(part)) {
          throw damaged(run, "it has no \"" + part + "\"");
        }
      }
      return JSON.treeToValue(json, Manifest.class);
    } catch (JacksonException e) {
      throw damaged(run, "it is not the JSON that a run writes");
    }
  }

  private static BadInputException damaged(String run, String why) {
    return new BadInputException(
        "The %s in %s is damaged: %s. Restore it, or annotate into another folder."
            .formatted(FILE, run, why));
  }
}
