package org.longcoref.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.io.SeekableInputStream;

/** Chooses the reader for a slice. It holds one file open at a time, until it is closed. */
final class FileOpener implements AutoCloseable {
  /** JSON declares no columns, so a field counts as absent when this many rows lack it. */
  private static final int ROWS_TRIED = 1000;

  private final InputOptions options;
  private final Configuration hadoop;
  private final Fields fields;
  private final Deque<Closeable> open = new ArrayDeque<>();

  FileOpener(InputOptions options, Configuration hadoop) {
    this.options = options;
    this.hadoop = hadoop;
    this.fields = new Fields(options);
  }

  Source<InputRecord> open(Slice slice, long linesBefore) throws IOException {
    Contents contents = contents(slice);
    Format format = formatOf(slice, contents);
    if (!slice.isFirst() && !isDivisible(format, contents)) {
      return Source.of(List.of());
    }
    if (format != Format.PARQUET) {
      contents.requireText();
    }
    return switch (format) {
      case TEXT ->
          Source.of(List.of(InputRecord.of(slice.name, slice.source(), contents.text(), null)));
      case CONLL, CONLLU -> new ConllDocuments(contents, format, slice);
      case JSON, JSONL, CSV, TSV, PARQUET -> {
        Source<TableRow> rows = rows(slice, linesBefore, format, contents);
        yield options.turns()
            ? new Dialogues(rows, fields, slice)
            : new RowDocuments(rows, fields, slice);
      }
    };
  }

  /** Throws a {@link Rejection} if the file is a table without the columns that were asked for. */
  void checkColumns(Slice slice) throws IOException {
    try {
      Contents contents = contents(slice);
      Format format = formatOf(slice, contents);
      if (format.hasColumns()) {
        if (format != Format.PARQUET) {
          contents.requireText();
        }
        // Opening CSV or Parquet checks its header.
        Source<TableRow> rows = rows(slice, 0, format, contents);
        if (format.isJson()) {
          checkFields(rows);
        }
      }
    } finally {
      close();
    }
  }

  /** The lines that belong to a slice, where the next slice needs to know. */
  long countLines(Slice slice) {
    try {
      Contents contents = contents(slice);
      Format format = formatOf(slice, contents);
      return format.isJson() && isDivisible(format, contents) ? linesOf(slice, 0).skipAll() : 0;
    } catch (IOException e) {
      // The file's first slice reports this when it is read.
      return 0;
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    while (!open.isEmpty()) {
      IOUtils.closeQuietly(open.pop());
    }
  }

  private void checkFields(Source<TableRow> rows) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    for (int tried = 0; tried < ROWS_TRIED && !fields.areAmong(names); tried++) {
      TableRow row = rows.next();
      if (row == null) {
        break;
      }
      names.addAll(Fields.namesIn(row.fields()));
    }
    if (!names.isEmpty()) {
      fields.require(names);
    }
  }

  private Source<TableRow> rows(Slice slice, long linesBefore, Format format, Contents contents)
      throws IOException {
    boolean divisible = isDivisible(format, contents);
    if (format == Format.PARQUET) {
      long end = divisible ? slice.end : slice.fileSize;
      return hold(new ParquetRows(slice, end, fields, hadoop));
    }
    if (!format.isJson()) {
      return CsvRows.of(contents, format, options, fields);
    }
    if (!JsonLines.fits(contents.head())) {
      return JsonValues.unwrapping(new JsonValues(contents.reader()), fields);
    }
    boolean whole = !divisible || (slice.isFirst() && slice.isLast());
    JsonLines lines = new JsonLines(whole ? contents.lines() : linesOf(slice, linesBefore));
    return format == Format.JSON && whole ? JsonValues.unwrapping(lines, fields) : lines;
  }

  private boolean isDivisible(Format format, Contents contents) {
    return !options.turns()
        && (format == Format.PARQUET
            || (format.isJson()
                && contents.isStoredAsRead()
                && !contents.isBinary()
                && JsonLines.fits(contents.head())));
  }

  private Format formatOf(Slice slice, Contents contents) {
    Format format = options.format() != null ? options.format() : Format.ofName(slice.name);
    return format != null ? format : Format.ofContent(contents.head());
  }

  private Contents contents(Slice slice) throws IOException {
    return hold(Contents.of(hold(Storage.open(slice.path, hadoop)), options.encoding()));
  }

  private Lines linesOf(Slice slice, long linesBefore) throws IOException {
    SeekableInputStream stream = hold(Storage.open(slice.path, hadoop));
    stream.seek(slice.start);
    return Lines.between(stream, slice.start, slice.end, linesBefore);
  }

  private <T extends Closeable> T hold(T resource) {
    open.push(resource);
    return resource;
  }
}
