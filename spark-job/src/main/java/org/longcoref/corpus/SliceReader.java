package org.longcoref.corpus;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Slice;
import org.longcoref.input.Source;
import org.longcoref.input.Storage;

/** One task's records. It numbers them, and turns a file's failure into a last record of it. */
final class SliceReader implements Iterator<InputRecord>, AutoCloseable {
  private final Iterator<Slice> slices;
  private final Map<Integer, Long> linesBefore;
  private final FileOpener opener;
  private @Nullable Slice slice;
  private @Nullable Source<InputRecord> records;
  private @Nullable InputRecord ahead;
  private long count;
  private @Nullable String lastSource;

  SliceReader(
      List<Slice> slices,
      Map<Integer, Long> linesBefore,
      InputOptions options,
      Configuration hadoop) {
    this.slices = slices.iterator();
    this.linesBefore = linesBefore;
    this.opener = new FileOpener(options, hadoop);
  }

  @Override
  public boolean hasNext() {
    while (ahead == null && (slice != null || slices.hasNext())) {
      if (slice == null) {
        slice = slices.next();
        count = 0;
        lastSource = null;
      }
      Slice current = slice;
      InputRecord record = read(current);
      ahead =
          record == null
              ? null
              : record.at(
                  ((long) current.number << 32) + count++,
                  new InputRecord.Origin(current.file, opener.guessedCharset()));
    }
    return ahead != null;
  }

  @Override
  public InputRecord next() {
    InputRecord record = hasNext() ? ahead : null;
    if (record == null) {
      throw new NoSuchElementException();
    }
    ahead = null;
    return record;
  }

  @Override
  public void close() {
    slice = null;
    records = null;
    opener.close();
  }

  private @Nullable InputRecord read(Slice current) {
    boolean opening = records == null;
    try {
      if (records == null) {
        records = opener.open(current, linesBefore.getOrDefault(current.number, 0L));
      }
      opening = false;
      InputRecord record = records.next();
      if (record == null) {
        close();
      } else {
        lastSource = record.source();
      }
      return record;
    } catch (IOException | RuntimeException e) {
      close();
      Rejection rejection = asRejection(e);
      // Every slice meets a fault at the file's head, and one report of it is enough.
      return opening && !current.isFirst()
          ? null
          : InputRecord.of(current.name, current.source(), rejection);
    }
  }

  /** Parquet and the decompressors report damage by all manner of exceptions. */
  private Rejection asRejection(Exception thrown) {
    Storage.rethrowFailureIn(thrown);
    String cause = thrown.getMessage() != null ? thrown.getMessage() : "it ends too early";
    Rejection rejection =
        thrown instanceof Rejection known
            ? known
            : new Rejection(Reason.DAMAGED_FILE, "is damaged: " + cause.replaceFirst("\\.?$", "."));
    return lastSource == null
        ? rejection
        : new Rejection(
            rejection.reason(),
            rejection.getMessage() + " Reading stopped after " + lastSource + ".");
  }
}
