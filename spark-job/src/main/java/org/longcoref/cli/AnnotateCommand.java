package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.annotate.AnnotateJob;
import org.longcoref.annotate.Request;
import org.longcoref.annotate.Stopwatch;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.corpus.Corpus;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.storage.Folders;
import org.longcoref.udf.HadoopCasts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
      "",
      "If a run is interrupted, the same command resumes it."
    })
final class AnnotateCommand implements Callable<Integer>, AnnotateJob.SparkSource {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Files, folders or globs, on any Hadoop file system.")
  private List<String> inputs;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The folder for the tables and the manifest.")
  private String output;

  @Option(names = "--overwrite", description = "Replace the run that is in DIR.")
  private boolean overwrite;

  @Option(names = "--limit", paramLabel = "N", description = "Take only the first N documents.")
  private @Nullable Long limit;

  @Option(names = "--no-text", description = "Leave out the documents table, which export needs.")
  private boolean noText;

  @Option(names = "--keep-going", description = "Go on although most documents are rejected.")
  private boolean keepGoing;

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
    PrintWriter err = spec.commandLine().getErr();
    requirePositive("--limit", limit);
    requirePositive("--unit-words", unitWords);
    CacheSpec cacheSpec = CacheSpec.parse(cache);
    sparkFlags.quietLog();
    Configuration hadoop = SparkFlags.hadoop();
    Corpus corpus = Corpus.list(inputs, input.options(), hadoop, Folders.path(output));
    Cast listed = cast == null ? Cast.NONE : HadoopCasts.read(cast, hadoop);
    ModelFiles files = model.locate(err);
    Request request =
        new Request(
            inputs,
            corpus,
            input.options(),
            output,
            model.name(),
            files,
            model.options(files, cacheSpec, listed),
            model.hardware(),
            limit,
            unitWords,
            !noText,
            overwrite,
            keepGoing);
    try {
      new AnnotateJob(request, hadoop, this, stopwatch, err)
          .execute()
          .print(spec.commandLine().getOut());
    } finally {
      if (session != null) {
        session.close();
      }
    }
    return 0;
  }

  @Override
  public boolean isEmbedded() {
    return sparkFlags.isEmbedded();
  }

  @Override
  public SparkSession session() {
    if (session == null) {
      session = sparkFlags.open();
    }
    return session.spark();
  }

  private static void requirePositive(String flag, @Nullable Long value) {
    if (value != null && value < 1) {
      throw new BadInputException(flag + " " + value + " is too small. Give 1 or more.");
    }
  }
}
