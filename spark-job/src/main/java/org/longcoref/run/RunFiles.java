package org.longcoref.run;

import java.io.IOException;
import java.util.List;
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
  private static final String STATISTICS = "stats";
  private static final String REPORT = "report.html";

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

  public Path statistics() {
    return new Path(root, STATISTICS);
  }

  public Path report() {
    return new Path(root, REPORT);
  }

  /** Whether a path is, or lies in, something that a command writes for this run. */
  public boolean owns(Path qualified) {
    for (Path at = qualified; at != null; at = at.getParent()) {
      if (root.equals(at.getParent())) {
        return isOwnName(at.getName());
      }
    }
    return false;
  }

  private static boolean isOwnName(String name) {
    return List.of(MANIFEST, WORK, STATISTICS, REPORT).contains(name)
        || Stream.of(Table.values()).anyMatch(table -> table.folderName().equals(name));
  }
}
