package org.longcoref.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.Contents;
import org.longcoref.input.Decoding;
import org.longcoref.input.FolderColumns;
import org.longcoref.input.Format;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Lines;
import org.longcoref.input.OtherKind;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Slice;
import org.longcoref.input.Source;
import org.longcoref.input.Storage;
import org.longcoref.input.rows.CsvRows;
import org.longcoref.input.rows.Fields;
import org.longcoref.input.rows.Json;
import org.longcoref.input.rows.JsonLines;
import org.longcoref.input.rows.JsonValues;
import org.longcoref.input.rows.ParquetRows;
import org.longcoref.input.rows.TableRow;

/** Chooses the reader for a slice. It holds one file open at a time, until it is closed. */
final class FileOpener implements AutoCloseable {
  /** JSON declares no columns, so a field counts as absent when this many rows lack it. */
  private static final int ROWS_TRIED = 1000;

  /** The driver's check of the columns must not wait for a whole file. */
  private static final int BYTES_TRIED = 4 << 20;

  private final InputOptions options;
  private final Configuration hadoop;
  private final List<String> carried;
  private final Deque<Closeable> open = new ArrayDeque<>();
  private @Nullable Contents latest;

  FileOpener(InputOptions options, Configuration hadoop) {
    this.options = options;
    this.hadoop = hadoop;
    this.carried = Condition.carriedColumns(options);
  }

  /** Of the slice that was opened last, as far as it has been read. */
  @Nullable String guessedCharset() {
    return latest == null ? null : latest.decoding().guess();
  }

  Source<InputRecord> open(Slice slice, long linesBefore) throws IOException {
    latest = null;
    if (slice.unreadable != null) {
      throw new Rejection(Reason.UNREADABLE, slice.unreadable);
    }
    Contents contents = contents(slice, slice.fileSize);
    latest = contents;
    Format format = formatOf(slice, contents);
    if (!slice.isFirst() && !isDivisible(format, contents)) {
      return Source.of(List.of());
    }
    if (format != Format.PARQUET) {
      contents.requireText();
    }
    if (format == Format.TEXT && options.format() == null) {
      OtherKind.refuse(slice.name, contents.head());
      if (Format.ofName(slice.name) == null) {
        contents.requireTextUnderUnknownName();
      }
    }
    Fields fields = fieldsOf(slice);
    return switch (format) {
      case TEXT -> whole(InputRecord.of(slice.name, slice.source(), contents.text(), null), fields);
      case HTML ->
          whole(
              InputRecord.of(slice.name, slice.source(), PageText.of(contents.text()), null),
              fields);
      case SUBTITLES ->
          whole(SubtitleText.read(slice.name, slice.source(), contents.text()), fields);
      case CONLL, CONLLU -> {
        Source<InputRecord> documents = new ConllDocuments(contents, format, slice);
        yield () -> {
          InputRecord record = documents.next();
          return record == null ? null : record.withColumns(fields.carriedBy(rowOf(record)));
        };
      }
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
      Contents contents = contents(slice, BYTES_TRIED);
      Format format = formatOf(slice, contents);
      if (format.hasColumns()) {
        if (format != Format.PARQUET) {
          contents.requireText();
        }
        // Opening CSV or Parquet checks its header.
        Source<TableRow> rows = rows(slice, 0, format, contents);
        if (format.isJson()) {
          checkFields(rows, fieldsOf(slice));
        }
      }
    } finally {
      close();
    }
  }

  /** The lines that belong to a slice, where the next slice needs to know. */
  long countLines(Slice slice) {
    try {
      Contents contents = contents(slice, slice.fileSize);
      Format format = formatOf(slice, contents);
      return format.isJson() && isDivisible(format, contents)
          ? linesOf(slice, contents, 0).skipAll()
          : 0;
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

  private Fields fieldsOf(Slice slice) {
    return new Fields(options, carried, FolderColumns.of(slice.path));
  }

  /** A file that is one document is a row with a text, and the columns of its folders. */
  private static Source<InputRecord> whole(InputRecord record, Fields fields) {
    JsonNode row = rowOf(record);
    return Source.of(
        List.of(
            record
                .withId(Objects.requireNonNullElse(fields.id(row), record.id()))
                .withColumns(fields.carriedBy(row))));
  }

  private static JsonNode rowOf(InputRecord record) {
    return Json.MAPPER.createObjectNode().put("text", record.text());
  }

  private void checkFields(Source<TableRow> rows, Fields fields) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    for (int tried = 0; tried < ROWS_TRIED && !fields.areAmong(names); tried++) {
      TableRow row = rows.next();
      if (row == null) {
        break;
      }
      if (tried == 0) {
        fields.refuseIfByColumn(row.fields());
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
    Fields fields = fieldsOf(slice);
    if (format == Format.PARQUET) {
      long end = divisible ? slice.end : slice.fileSize;
      return hold(new ParquetRows(slice, end, fields, options.encoding(), hadoop));
    }
    if (!format.isJson()) {
      return CsvRows.of(contents, format, options, fields);
    }
    if (!JsonLines.fits(contents.head())) {
      return JsonValues.unwrapping(new JsonValues(contents.reader()), fields);
    }
    boolean whole = !divisible || (slice.isFirst() && slice.isLast());
    JsonLines lines =
        new JsonLines(whole ? contents.lines() : linesOf(slice, contents, linesBefore));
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
    return options.format() != null ? options.format() : Format.of(slice.name, contents.head());
  }

  /** The character set is told from so many of the stored bytes. */
  @SuppressWarnings("deprecation") // Its builder is not in the commons-io of every Spark 3.5.
  private Contents contents(Slice slice, long bytes) throws IOException {
    return hold(
        new Contents(
            stream(slice), () -> new BoundedInputStream(stream(slice), bytes), options.encoding()));
  }

  private Lines linesOf(Slice slice, Contents contents, long linesBefore) throws IOException {
    Decoding.Bytes own = () -> Lines.between(stream(slice), slice.start, slice.end);
    return contents.linesOf(own.open(), own, linesBefore);
  }

  private SeekableInputStream stream(Slice slice) throws Rejection {
    return hold(Storage.open(slice.path, hadoop));
  }

  private <T extends Closeable> T hold(T resource) {
    open.push(resource);
    return resource;
  }
}
