package org.longcoref.export;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.longcoref.BadInputException;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.run.Manifest;
import org.longcoref.run.Parts;
import org.longcoref.run.RunFiles;
import org.longcoref.storage.Draft;
import org.longcoref.tables.Table;

/** Writes a finished run's documents and clusters in another form. It never rereads the input. */
public final class Export {
  /** The output that is printed rather than stored. */
  public static final String STANDARD_OUTPUT = "-";

  /**
   * What to export.
   *
   * @param ids the documents to take; none takes all
   */
  public record Request(
      String run,
      Target target,
      String output,
      List<String> ids,
      RewriteOptions rewriting,
      boolean overwrite) {}

  /**
   * What was exported.
   *
   * @param start the file to open first
   * @param mentionsLeftOut those that the format cannot express
   * @param documentsLeftOut likewise
   */
  public record Result(
      long documents,
      String start,
      long mentionsLeftOut,
      long documentsLeftOut,
      long notEnglish,
      boolean ofTheFirstRelease) {}

  private final Request request;
  private final Set<String> ids;
  private final long documents;
  private final Layout layout;
  private final Manifest manifest;

  private Export(Request request, Manifest manifest) {
    this.request = request;
    this.manifest = manifest;
    this.ids = new LinkedHashSet<>(request.ids());
    this.documents = ids.isEmpty() ? manifest.counts().documents() : ids.size();
    this.layout = Layout.of(request.target(), request.output(), documents);
  }

  /** Checks all that can be checked without starting Spark. */
  public static Export prepare(Request request, Configuration hadoop) throws IOException {
    RunFiles run = new RunFiles(request.run(), hadoop);
    if (!Manifest.read(hadoop, request.run()).settings().text()) {
      throw new BadInputException(
          request.run() + " has no text to export. Annotate again without --no-text.");
    }
    Manifest manifest = Parts.requireWhole(run);
    Export export = new Export(request, manifest);
    if (!request.output().equals(STANDARD_OUTPUT)) {

      Destination destination = new Destination(request.output(), export.layout, hadoop);
      destination.requireUsable(run, manifest);
      if (!request.overwrite()) {
        destination.requireVacant();
      }
    }
    return export;
  }

  public Result execute(SparkSession spark, PrintWriter standardOutput) throws IOException {
    Selection selection = new Selection(spark, request.run(), manifest, ids);
    Dataset<Row> rows = selection.rows(layout);
    long wordless = request.target() == Target.CONLLU ? selection.countWordless() : 0;
    long leftOut =
        request.output().equals(STANDARD_OUTPUT)
            ? print(rows, standardOutput)
            : store(rows, spark.sparkContext());
    String start =
        layout == Layout.PAGE_FOLDER
            ? new Path(request.output(), layout.index().fileName()).toString()
            : request.output();
    return new Result(
        documents - wordless,
        start,
        leftOut,
        wordless,
        manifest.counts().notEnglish() == 0 ? 0 : selection.countNotEnglish(),
        !manifest.tables().contains(Table.QUOTATIONS.folderName()));
  }

  private long print(Dataset<Row> rows, PrintWriter out) throws IOException {
    long leftOut = 0;
    out.write(layout.format().start());
    // checkError flushes, and stops the work once a pipe is closed.
    for (Iterator<Row> next = rows.toLocalIterator(); !out.checkError() && next.hasNext(); ) {
      Row row = next.next();
      leftOut +=
          layout
              .format()
              .write(Selection.annotatedOf(row), Selection.orderOf(row), request.rewriting(), out);
    }
    out.write(layout.format().end());
    return leftOut;
  }

  private long store(Dataset<Row> rows, SparkContext spark) throws IOException {
    Configuration hadoop = spark.hadoopConfiguration();
    Destination destination = new Destination(request.output(), layout, hadoop);
    try (Draft draft =
        destination.draft(spark.isLocal() ? Draft.Writers.THIS_USER : Draft.Writers.EXECUTORS)) {
      Path staging = draft.path();
      List<Row> parts =
          rows.javaRDD()
              .mapPartitions(
                  new PartWriter(
                      layout, request.rewriting(), staging, new SerializableConfiguration(hadoop)))
              .collect();
      destination.commit(
          staging,
          parts.stream().map(part -> part.getString(0)).toList(),
          ids.isEmpty() ? PageFolder.Others.GO : PageFolder.Others.STAY);
      return parts.stream().mapToLong(part -> part.getLong(1)).sum();
    }
  }
}
