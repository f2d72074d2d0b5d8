package org.longcoref.run;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;
import org.longcoref.storage.Folders;

/**
 * A run's stats/ and report.html. Users give such names to files of their own, so these are known
 * by their content.
 */
public final class StatsFiles {
  private static final String REPORT_TITLE = "<title>longcoref report</title>";
  private static final Pattern SPARKS =
      Pattern.compile("\\.?(_SUCCESS|part-\\d+-[\\w.-]+\\.parquet)(\\.crc)?");

  /** No one else gives a table this name, so it vouches for the others. */
  private static final StatsTable WITNESS = StatsTable.ENTITY_FREQUENCY;

  private static final List<StatsTable> WITNESS_FIRST =
      Stream.concat(Stream.of(WITNESS), Stream.of(StatsTable.values())).distinct().toList();

  private final RunFiles run;
  private final FileSystem files;

  public StatsFiles(RunFiles run) {
    this.run = run;
    this.files = run.files();
  }

  public void refuseOthersInTheWay() throws IOException {
    if (files.exists(run.report()) && !isOwnReport()) {
      throw inTheWay(run.report());
    }
    if (files.exists(run.statistics()) && files.getFileStatus(run.statistics()).isFile()) {
      throw inTheWay(run.statistics());
    }
    for (StatsTable table : StatsTable.values()) {
      for (FileStatus file : Folders.list(files, folder(table))) {
        String name = file.getPath().getName();
        if (!isOwn(file) && !name.startsWith(".") && !name.startsWith("_")) {
          throw inTheWay(file.getPath());
        }
      }
    }
  }

  /**
   * Moves in the files of a folder that has the tables and the report. The report comes last, so it
   * stands only beside whole tables.
   */
  public void replaceWith(Path draft) throws IOException {
    Path report = new Path(draft, run.report().getName());
    if (isOwnReport()) {
      // By way of the old one's place, the new report takes its mode.
      Path old = new Path(draft, "old-report");
      Folders.replace(files, run.report(), old);
      Folders.replace(files, report, old);
      report = old;
    }
    removeTables();
    for (StatsTable table : WITNESS_FIRST) {
      for (FileStatus file : Folders.list(files, new Path(draft, table.folderName()))) {
        files.mkdirs(folder(table));
        Folders.replaceDurably(
            files, file.getPath(), new Path(folder(table), file.getPath().getName()));
      }
    }
    for (StatsTable table : StatsTable.values()) {
      Folders.deleteIfEmpty(files, folder(table));
    }
    Folders.replaceDurably(files, report, run.report());
  }

  void remove() throws IOException {
    if (isOwnReport()) {
      files.delete(run.report(), false);
    }
    if (files.exists(folder(WITNESS))) {
      removeTables();
      for (StatsTable table : WITNESS_FIRST) {
        Folders.deleteIfEmpty(files, folder(table));
      }
      Folders.deleteIfEmpty(files, run.statistics());
    }
  }

  private void removeTables() throws IOException {
    for (StatsTable table : StatsTable.values()) {
      for (FileStatus file : Folders.list(files, folder(table))) {
        if (isOwn(file)) {
          files.delete(file.getPath(), false);
        }
      }
    }
  }

  private boolean isOwn(FileStatus file) throws IOException {
    return SPARKS.matcher(file.getPath().getName()).matches() && files.exists(folder(WITNESS));
  }

  private boolean isOwnReport() throws IOException {
    return RunFiles.beginsWith(files, run.report(), REPORT_TITLE);
  }

  private Path folder(StatsTable table) {
    return new Path(run.statistics(), table.folderName());
  }

  private static BadInputException inTheWay(Path path) {
    return new BadInputException(
        Storage.display(path.toString())
            + " is in the way of the statistics, and longcoref did not write it. Move it away.");
  }
}
