package org.longcoref.corpus;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.Format;
import org.longcoref.input.InputFile;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Rejection;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.input.Slice;
import org.longcoref.input.Storage;

/** Finds a mistyped column on the driver, from the heads of a few files, before any model loads. */
final class ColumnCheck {
  private static final int FILES_TRIED = 20;

  private final InputOptions options;
  private final FileOpener opener;

  ColumnCheck(InputOptions options, Configuration hadoop) {
    this.options = options;
    this.opener = new FileOpener(options, hadoop);
  }

  /**
   * A file that was named must have the columns. In a folder, a stray table among texts or among
   * good tables is only a row of errors; the call is wrong if most of the corpus would be lost.
   */
  void check(List<InputFile> named, List<InputFile> all) {
    List<InputFile> namedTables = first(named.stream().filter(this::mayBeTable).toList());
    for (InputFile file : namedTables) {
      String complaint = complaint(file);
      if (complaint != null) {
        throw new BadInputException(complaint);
      }
    }
    List<InputFile> tables = all.stream().filter(this::mayBeTable).toList();
    Set<InputFile> passed = new HashSet<>(namedTables);
    List<InputFile> tried = first(tables);
    String worst = null;
    long worstSize = -1;
    long lost = 0;
    for (InputFile file : tried) {
      String complaint = passed.contains(file) ? null : complaint(file);
      if (complaint != null) {
        lost += file.size();
        if (file.size() > worstSize) {
          worst = complaint;
          worstSize = file.size();
        }
      }
    }
    if (worst != null && (double) lost / bytes(tried) * bytes(tables) > bytes(all) / 2.0) {
      throw new BadInputException(worst);
    }
  }

  private @Nullable String complaint(InputFile file) {
    Slice slice = Slice.whole(file);
    try {
      opener.checkColumns(slice);
      return null;
    } catch (Rejection e) {
      return e.reason() == Reason.MISSING_COLUMN ? e.about(slice.source()) : null;
    } catch (Storage.Failure e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // Damage, which the executor meets again and records.
      return null;
    }
  }

  private boolean mayBeTable(InputFile file) {
    Format format = options.format() != null ? options.format() : Format.ofName(file.name());
    return file.unreadable() == null && (format == null || format.hasColumns());
  }

  private static List<InputFile> first(List<InputFile> files) {
    return files.subList(0, Math.min(files.size(), FILES_TRIED));
  }

  private static long bytes(List<InputFile> files) {
    return files.stream().mapToLong(InputFile::size).sum();
  }
}
