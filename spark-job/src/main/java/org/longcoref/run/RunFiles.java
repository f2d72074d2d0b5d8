package org.longcoref.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;

/** Where each of a run's files lies. No other class knows their names. */
public final class RunFiles {
  static final String MANIFEST = "manifest.json";
  static final String WORK = "_longcoref";
  static final String UNITS = "_units.json";
  static final String SUCCESS = "_SUCCESS";
  private static final String STATISTICS = "stats";
  private static final String REPORT = "report.html";

  private static final List<String> OWN_NAMES =
      Stream.concat(
              Stream.of(MANIFEST, SUCCESS, UNITS, WORK, STATISTICS, REPORT),
              Stream.of(Table.values()).map(Table::folderName))
          .toList();

  private final String name;
  private final FileSystem files;
  private final Path root;

  /** The folder need not exist. */
  public RunFiles(String name, Configuration hadoop) throws IOException {
    this.name = name;
    this.files = Folders.fileSystem(Folders.path(name), hadoop);
    this.root = files.makeQualified(Folders.path(name));
  }

  /** As the user typed it. */
  public String name() {
    return name;
  }

  public FileSystem files() {
    return files;
  }

  public Path root() {
    return root;
  }

  public Path table(Table table) {
    return new Path(root, table.folderName());
  }

  Path statistics() {
    return new Path(root, STATISTICS);
  }

  public Path report() {
    return new Path(root, REPORT);
  }

  Path part(Table table, int unit) {
    return partOf(root, table, unit);
  }

  public static Path partOf(Path root, Table table, int unit) {
    return new Path(
        new Path(root, table.folderName()), String.format(Locale.ROOT, "part-%05d.parquet", unit));
  }

  /**
   * Tells whether a path, as {@link Folders#real} gives it, is or lies in something that a command
   * writes for this run.
   */
  public Predicate<String> ownership() throws IOException {
    List<String> own = new ArrayList<>();
    for (String child : OWN_NAMES) {
      own.add(Folders.real(files, new Path(root, child)) + "/");
    }
    return real -> own.stream().anyMatch((real + "/")::startsWith);
  }

  /** The same for whichever run lies above the path. */
  public static boolean belongsToARun(FileSystem files, Path real) throws IOException {
    for (Path at = real; !at.isRoot(); at = at.getParent()) {
      if (OWN_NAMES.contains(at.getName())
          && beginsWith(files, new Path(at.getParent(), MANIFEST), '"' + Manifest.WRITER + '"')) {
        return true;
      }
    }
    return false;
  }

  /** Whether there is such a file, with the words near its start. */
  static boolean beginsWith(FileSystem files, Path file, String words) throws IOException {
    try (InputStream in = files.open(file)) {
      return new String(in.readNBytes(2048), UTF_8).contains(words);
    } catch (FileNotFoundException e) {
      return false;
    }
  }
}
