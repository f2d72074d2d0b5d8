package org.longcoref.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.annotate.AnnotateJob;
import org.longcoref.annotate.Audience;
import org.longcoref.annotate.DryRun;
import org.longcoref.annotate.Request;
import org.longcoref.annotate.SparkSource;
import org.longcoref.annotate.Stopwatch;
import org.longcoref.annotate.Tolerance;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.corpus.Corpus;
import org.longcoref.corpus.CorpusOpener;
import org.longcoref.corpus.LakeFormat;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.storage.Folders;
import org.longcoref.udf.HadoopCasts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The main job's command line. */
@Command(
    name = "annotate",
    description = "Finds the entities of every document, and writes them as Parquet tables.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "%nExamples:",
      "  longcoref annotate novel.txt --output out",
      "  longcoref annotate 'news/*.jsonl' --text-column body --limit 10 --output try",
      "  longcoref annotate articles --where \"day >= '2026-01-01'\" --update --output out",
      "",
      "If a run is interrupted, the same command resumes it."
    })
final class AnnotateCommand implements Callable<Integer>, SparkSource {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..*",
      paramLabel = "INPUT",
      description =
          "Files, folders or globs, on any Hadoop file system; or one Delta or Iceberg table.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "A table of Spark's catalog, in place of INPUT.")
  private @Nullable String table;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "The folder for the tables and the manifest. Only --dry-run does without.")
  private @Nullable String output;

  @Option(
      names = "--update",
      description = "Bring the run in DIR up to date, resolving only new and changed documents.")
  private boolean update;

  @Option(names = "--overwrite", description = "Replace the run that is in DIR.")
  private boolean overwrite;

  @Option(names = "--limit", paramLabel = "N", description = "Take only the first N documents.")
  private @Nullable Long limit;

  @Option(names = "--no-text", description = "Leave out the documents table, which export needs.")
  private boolean noText;

  @Option(
      names = "--dry-run",
      description = "Say what would be done and how long it would take, and write nothing.")
  private boolean dryRun;

  @Option(names = "--json", description = "Give the progress and the result as JSON lines.")
  private boolean json;

  @Mixin private ToleranceFlags tolerated;

  @Mixin private InputFlags input;
  @Mixin private ModelFlags model;

  @Option(
      names = "--cache",
      paramLabel = "CACHE",
      description =
          "dual:L+G, dual-lfirst:L+G, lru:N, lfu:N, distance:D or unbounded. Default: ${DEFAULT-VALUE}.")
  private String cache = CacheSpec.DEFAULT.toString();

  @Option(
      names = "--cast",
      paramLabel = "FILE",
      description = "A CSV file of characters and their aliases, as `export --to cast` writes one.")
  private @Nullable String cast;

  @Option(
      names = "--unit-words",
      paramLabel = "N",
      description = "The length of a unit of work. Default: from the corpus, model and cluster.")
  private @Nullable Long unitWords;

  @Mixin private SparkFlags sparkFlags;

  private SparkFlags.@Nullable Session session;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Stopwatch stopwatch = new Stopwatch();
    Audience audience =
        new Audience(spec.commandLine().getOut(), spec.commandLine().getErr(), json);
    checkFlags();
    sparkFlags.quietLog();
    Configuration hadoop = SparkFlags.hadoop();
    try {
      // YARN fails a driver that is slow to start Spark, or that ends without having done so.
      String application =
          SparkFlags.isDriverOnTheCluster() ? session().sparkContext().applicationId() : null;
      Request request = request(hadoop, application, audience.messages());
      if (dryRun) {
        new DryRun(request, audience).execute(hadoop, this);
      } else {
        new AnnotateJob(request, hadoop, this, stopwatch, audience).execute().tell(audience);
      }
    } finally {
      if (session != null) {
        session.close();
      }
    }
    return 0;
  }

  private void checkFlags() {
    if (inputs.isEmpty() == (table == null)) {
      throw new ParameterException(
          spec.commandLine(),
          table == null
              ? "Missing required parameter: 'INPUT'"
              : "Give either INPUT or --table, and not both");
    }
    if (output == null && (!dryRun || update)) {
      throw new ParameterException(spec.commandLine(), "Missing required option: '--output=DIR'");
    }
    if (update && overwrite) {
      throw new BadInputException(
          "--update keeps what is in the folder, and --overwrite does not. Give one of them.");
    }
    requirePositive("--limit", limit);
    requirePositive("--unit-words", unitWords);
  }

  private Request request(Configuration hadoop, @Nullable String application, PrintWriter messages)
      throws IOException {
    CacheSpec cacheSpec = CacheSpec.parse(cache);
    Tolerance tolerance = tolerated.tolerance();
    // A dry run with no folder is one into a folder that does not exist.
    String folder =
        output != null
            ? output
            : new File(System.getProperty("java.io.tmpdir"), UUID.randomUUID().toString())
                .toURI()
                .toString();
    CorpusOpener opener = new CorpusOpener(input.options(), hadoop, this::session);
    if (tolerance.allowEmpty()) {
      opener.allowEmpty();
    }
    Corpus corpus =
        table != null ? opener.inCatalog(table) : opener.open(inputs, Folders.path(folder));
    Cast listed = cast == null ? Cast.NONE : HadoopCasts.read(cast, hadoop);
    ModelFiles files = model.locate(messages);
    return new Request(
        table != null ? List.of(table) : inputs,
        corpus,
        input.options(),
        folder,
        model.name(),
        files,
        model.options(files, cacheSpec, listed),
        model.hardware(),
        limit,
        unitWords,
        !noText,
        update ? Request.Mode.UPDATE : overwrite ? Request.Mode.OVERWRITE : Request.Mode.RESUME,
        tolerance,
        application);
  }

  @Override
  public boolean isEmbedded() {
    return sparkFlags.isEmbedded();
  }

  @Override
  public SparkSession session() {
    return session(null);
  }

  private SparkSession session(@Nullable LakeFormat connector) {
    if (session == null) {
      session = sparkFlags.open(conf -> Connectors.addTo(conf, connector));
    }
    return session.spark();
  }

  private static void requirePositive(String flag, @Nullable Long value) {
    if (value != null && value < 1) {
      throw new BadInputException(flag + " " + value + " is too small. Give 1 or more.");
    }
  }
}
