package org.longcoref.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Format;
import org.longcoref.input.InputFile;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Slice;
import org.longcoref.input.Storage;
import org.longcoref.message.Secrets;
import org.longcoref.run.Version;

/**
 * The files of a run, listed on the driver and read on the executors.
 *
 * <p>Spark's own readers are not used, because they cannot give a row's line, keep an id as typed,
 * or tell one file's encoding and columns from the next one's.
 */
public final class FileCorpus implements Corpus {
  private final List<InputFile> files;
  private final List<Skipped> skipped;
  private final InputOptions options;
  private final Configuration hadoop;
  private final long bytesPerTask;

  private FileCorpus(
      List<InputFile> files,
      List<Skipped> skipped,
      InputOptions options,
      Configuration hadoop,
      long bytesPerTask) {
    this.files = Collections.unmodifiableList(files);
    this.skipped = Collections.unmodifiableList(skipped);
    this.options = options;
    this.hadoop = hadoop;
    this.bytesPerTask = bytesPerTask;
  }

  /** As {@link CorpusOpener#open}, for plain files that are all wanted. */
  public static FileCorpus list(
      List<String> inputs, InputOptions options, Configuration hadoop, Path output) {
    Listing listing = new Listing(hadoop, output, Listing.Emptiness.REFUSED);
    inputs.forEach(listing::add);
    return of(listing, listing.files(), options, hadoop);
  }

  /** Checks the columns of the first tables among the chosen files. */
  static FileCorpus of(
      Listing listing, List<InputFile> chosen, InputOptions options, Configuration hadoop) {
    new ColumnCheck(options, hadoop)
        .check(
            listing.namedFiles().stream().filter(new HashSet<>(chosen)::contains).toList(), chosen);
    return new FileCorpus(chosen, listing.skipped(), options, hadoop, Slice.bytesPerTask(chosen));
  }

  @Override
  public List<InputFile> files() {
    return files;
  }

  @Override
  public List<Skipped> skipped() {
    return skipped;
  }

  @Override
  public @Nullable Version version() {
    return null;
  }

  @Override
  public String commonFolder() {
    String common =
        StringUtils.getCommonPrefix(
            files.stream().map(file -> Storage.display(file.path())).toArray(String[]::new));
    return common.substring(0, common.lastIndexOf('/') + 1);
  }

  /** A SHA-256 of every file's path, name, size and time. */
  @Override
  public @Nullable String fingerprint() {
    // A condition may name today's date.
    if (options.where() != null) {
      return null;
    }
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (InputFile file : files) {
      String entry =
          Secrets.hide(file.path())
              + '\0'
              + file.name()
              + '\0'
              + file.size()
              + ' '
              + file.modified();
      digest.update((entry + '\0').getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  @Override
  public JavaRDD<InputRecord> records(SparkSession spark) {
    return records(spark, slices());
  }

  /** Dividing a file would mean counting all its lines. */
  @Override
  public JavaRDD<InputRecord> firstRecords(SparkSession spark) {
    return records(spark, Slice.cut(files, options.format(), Long.MAX_VALUE));
  }

  private JavaRDD<InputRecord> records(SparkSession spark, List<Slice> slices) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    JavaRDD<InputRecord> all = slices.isEmpty() ? context.emptyRDD() : read(context, slices);
    if (options.where() == null) {
      return all;
    }
    Condition condition = new Condition(options.where());
    List<String> kept = options.keptColumns();
    return (condition.isDecidedByFolders(files) ? all : condition.filter(all, spark))
        .map(
            record ->
                record.columns() == null
                    ? record
                    : record.withColumns(
                        KeptColumns.tree(record.columns()).retain(kept).toString()));
  }

  private JavaRDD<InputRecord> read(JavaSparkContext context, List<Slice> slices) {
    Broadcast<SerializableConfiguration> shared =
        context.broadcast(new SerializableConfiguration(hadoop));
    InputOptions settings = options;
    Map<Integer, Long> linesBefore = countLines(context, slices, shared);
    List<Slice[]> tasks = Slice.gather(slices, bytesPerTask);
    return context
        .parallelize(tasks, tasks.size())
        .flatMap(
            task -> {
              SliceReader reader =
                  new SliceReader(List.of(task), linesBefore, settings, shared.value().value());
              TaskContext.get()
                  .addTaskCompletionListener((TaskCompletionListener) done -> reader.close());
              return reader;
            });
  }

  FileCorpus withBytesPerTask(long bytes) {
    return new FileCorpus(files, skipped, options, hadoop, bytes);
  }

  List<Slice> slices() {
    return Slice.cut(files, options.format(), bytesPerTask);
  }

  /** A slice in the middle of a file must know its first line's number, which may be an id. */
  private Map<Integer, Long> countLines(
      JavaSparkContext context, List<Slice> slices, Broadcast<SerializableConfiguration> shared) {
    InputOptions settings = options;
    List<Slice> followed =
        slices.stream()
            .filter(slice -> !slice.isLast() && Format.ofName(slice.name) != Format.PARQUET)
            .toList();
    Map<Integer, Long> linesBefore = new HashMap<>();
    if (followed.isEmpty()) {
      return linesBefore;
    }
    List<Long> counts =
        context
            .parallelize(followed, followed.size())
            .map(slice -> new FileOpener(settings, shared.value().value()).countLines(slice))
            .collect();
    for (int at = 0; at < followed.size(); at++) {
      int number = followed.get(at).number;
      linesBefore.put(number + 1, linesBefore.getOrDefault(number, 0L) + counts.get(at));
    }
    return linesBefore;
  }
}
