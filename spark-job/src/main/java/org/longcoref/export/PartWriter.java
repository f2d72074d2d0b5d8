package org.longcoref.export;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.SerializableConfiguration;
import org.longcoref.render.Annotated;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.storage.Folders;

/**
 * Writes one partition into the staging folder: its part of the one file, or else its documents'
 * files and its part of their index.
 *
 * <p>Each attempt at a task writes under its own number, so a retried or speculative one is
 * harmless.
 */
record PartWriter(
    Layout layout, RewriteOptions rewriting, Path staging, SerializableConfiguration hadoop)
    implements FlatMapFunction<Iterator<Row>, Row> {
  /** The folder, within staging, of the files that are whole. */
  static final String FILES = "files";

  /** Gives one row: the part's name, and the mentions that it left out. */
  @Override
  public Iterator<Row> call(Iterator<Row> rows) throws IOException {
    FileSystem files = Folders.fileSystem(staging, hadoop.value());
    String part = "part-" + TaskContext.get().taskAttemptId();
    long leftOut = 0;
    try (Writer out = writer(files, new Path(staging, part))) {
      while (rows.hasNext()) {
        Row row = rows.next();
        Annotated annotated = Selection.annotatedOf(row);
        if (layout.isFolder()) {
          String name = Selection.stemOf(row) + layout.extension();
          Path draft = new Path(staging, part + "-draft");
          try (Writer own = writer(files, draft)) {
            leftOut += layout.format().write(annotated, Selection.orderOf(row), rewriting, own);
          }
          publish(files, draft, new Path(new Path(staging, FILES), name));
          out.write(layout.index().entry(annotated, name));
        } else {
          leftOut += layout.format().write(annotated, Selection.orderOf(row), rewriting, out);
        }
      }
    }
    return List.of(RowFactory.create(part, leftOut)).iterator();
  }

  private static Writer writer(FileSystem files, Path file) throws IOException {
    // Hadoop starts a chmod process for each local file, which takes longer than the writing.
    OutputStream out =
        files instanceof RawLocalFileSystem local
            ? Files.newOutputStream(local.pathToFile(file).toPath())
            : files.create(file);
    return new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
  }

  /** A file that is there already is another attempt's, with the same content. */
  private static void publish(FileSystem files, Path draft, Path file) throws IOException {
    if (!files.exists(file) && !files.rename(draft, file) && !files.exists(file)) {
      throw new IOException("Could not move " + draft + " to " + file);
    }
  }
}
