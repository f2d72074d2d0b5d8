package org.longcoref.run;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.plan.Plan;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;

/**
 * A run's folder, as the driver writes it. A unit is committed by moving its files, one by one, to
 * their fixed names and then writing its marker; whatever has no marker is removed and done again.
 * No folder is ever renamed.
 */
public final class RunFolder implements AutoCloseable {
  private static final Pattern PART = Pattern.compile("part-\\d{5,}\\.parquet");

  /** A run that will take the place of the folder's, and its units that have only errors. */
  private record Successor(
      Manifest manifest, Plan plan, List<Table> tables, List<UnitReport> waiting) {}

  private final String name;
  private final RunFiles layout;
  private final FileSystem files;
  private final Path root;
  private final Path work;
  private final Markers markers;
  private final Path nextManifest;
  private final boolean existed;
  private @Nullable Lease lease;
  private @Nullable Successor successor;

  public RunFolder(String name, Configuration hadoop) throws IOException {
    this.name = name;
    this.layout = new RunFiles(name, hadoop);
    this.files = layout.files();
    this.root = layout.root();
    this.work = new Path(root, RunFiles.WORK);
    this.markers = new Markers(layout);
    this.nextManifest = new Path(work, "next-manifest");
    this.existed = files.exists(root);
    if (existed && !files.getFileStatus(root).isDirectory()) {
      throw new BadInputException(name + " is a file. Name a folder with --output.");
    }
  }

  public RunFiles layout() {
    return layout;
  }

  public Path attempts() {
    return new Path(work, "attempts");
  }

  /** Where tasks note what they are working on. It outlasts a start of the driver. */
  public Path traces() {
    return new Path(work, "traces");
  }

  public Optional<Manifest> manifest() throws IOException {
    Path file = new Path(root, RunFiles.MANIFEST);
    if (files.exists(file)) {
      return Optional.of(Manifest.parse(files, file, name));
    }
    try {
      return Optional.of(Manifest.parse(files, nextManifest, name));
    } catch (FileNotFoundException | BadInputException neverWrittenWhole) {
      return Optional.empty();
    }
  }

  /** What the folder holds, less hidden files and a run's own staging. */
  public List<String> contents() throws IOException {
    return Folders.list(files, root).stream()
        .map(file -> file.getPath().getName())
        .filter(file -> !file.equals(RunFiles.WORK) && !file.startsWith("."))
        .sorted()
        .toList();
  }

  public void claim(PrintWriter messages) throws IOException, InterruptedException {
    Path owners = new Path(work, "owners");
    boolean made;
    try {
      made = files.mkdirs(owners);
    } catch (FileAlreadyExistsException
        | ParentNotDirectoryException
        | AccessControlException
        | FileNotFoundException e) {
      made = false;
    }
    if (!made) {
      throw new BadInputException(
          "Cannot write to "
              + name
              + ". Name an --output that you may write to, on a disk with room.");
    }
    lease = Lease.take(files, owners, name, Lease.TERM, messages);
    // The last owner may have died between removing one manifest and moving the next in.
    if (!files.exists(new Path(root, RunFiles.MANIFEST)) && manifest().isPresent()) {
      Folders.replaceDurably(files, nextManifest, new Path(root, RunFiles.MANIFEST));
    }
  }

  /** Starts afresh. A run that is here stays until a document of the new one is ready. */
  public void begin(Manifest manifest, Plan plan, List<Table> tables) throws IOException {
    Successor next = new Successor(manifest, plan, tables, new ArrayList<>());
    clearAttempts();
    if (manifest().isPresent()) {
      successor = next;
    } else {
      install(next);
    }
  }

  /** Makes a finished run an unfinished one, without what is damaged. */
  public void reopen(Manifest unfinished, List<Parts.Damage> damage) throws IOException {
    markers.clear();
    if (manifest().orElseThrow().version().equals(unfinished.version())) {
      markers.restore(
          report ->
              report.files().keySet().stream()
                  .allMatch(
                      table ->
                          damage.stream()
                              .map(Parts.Damage::path)
                              .noneMatch(
                                  path ->
                                      path.equals(layout.part(table, report.unit()))
                                          || path.equals(layout.table(table)))));
    }
    write(unfinished);
  }

  /** Gives the units that are committed and whole, and removes all other work. */
  public List<UnitReport> recover(Plan plan, List<Table> tables) throws IOException {
    clearAttempts();
    return keepWholeUnits(plan, tables);
  }

  public void commit(UnitReport report) throws IOException {
    Objects.requireNonNull(lease).requireHeld();
    for (Table table : report.files().keySet()) {
      Path from = AttemptFiles.path(attempts(), report.attempt(), table);
      if (!files.exists(from)) {
        throw new IOException(
            "An executor wrote "
                + from
                + ", but the driver cannot see it; --output must be on storage that they share");
      }
    }
    for (UnitReport ready : admit(report)) {
      for (Table table : ready.files().keySet()) {
        Folders.replaceDurably(
            files,
            AttemptFiles.path(attempts(), ready.attempt(), table),
            layout.part(table, ready.unit()));
      }
      markers.add(ready);
    }
  }

  /**
   * Gives each empty table a file with its schema. Returns the sizes of all parts, for the
   * manifest.
   */
  public Map<String, Long> finishTables(List<Table> tables, List<UnitReport> reports)
      throws IOException {
    Map<String, Long> sizes = new TreeMap<>();
    for (Table table : tables) {
      reports.stream()
          .filter(report -> report.files().containsKey(table))
          .forEach(report -> sizes.put(nameOf(table, report.unit()), report.files().get(table)));
      if (reports.stream().noneMatch(report -> report.files().containsKey(table))) {
        Path empty = AttemptFiles.path(attempts(), "empty", table);
        new TableFile(table, files, empty).close();
        sizes.put(nameOf(table, 0), files.getFileStatus(empty).getLen());
        Folders.replaceDurably(files, empty, layout.part(table, 0));
      }
    }
    markers.archive(reports);
    return sizes;
  }

  public boolean hasStaging() throws IOException {
    return files.exists(work);
  }

  /** Keeps the staging of an unfinished run; a refused call leaves nothing behind. */
  @Override
  public void close() throws IOException {
    if (lease == null) {
      return;
    }
    lease.close();
    if (Folders.list(files, new Path(work, "owners")).isEmpty()
        && manifest().map(Manifest::complete).orElse(true)) {
      files.delete(work, true);
      if (!existed) {
        Folders.deleteIfEmpty(files, root);
      }
    }
  }

  public void write(Manifest manifest) throws IOException {
    Objects.requireNonNull(lease).requireHeld();
    try (OutputStream out = files.create(nextManifest)) {
      out.write(Manifest.JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
      out.write('\n');
    }
    Folders.replaceDurably(files, nextManifest, new Path(root, RunFiles.MANIFEST));
  }

  /** The units that may enter the tables, now that this one is done. */
  private synchronized List<UnitReport> admit(UnitReport report) throws IOException {
    Successor next = successor;
    if (next == null) {
      return List.of(report);
    }
    next.waiting.add(report);
    if (report.counts().documents() == 0) {
      return List.of();
    }
    new StatsFiles(layout).remove();
    install(next);
    successor = null;
    return next.waiting;
  }

  /** In this order a crash leaves either the old run or the new one's beginning. */
  private void install(Successor next) throws IOException {
    markers.clear();
    write(next.manifest);
    keepWholeUnits(next.plan, next.tables);
  }

  private List<UnitReport> keepWholeUnits(Plan plan, List<Table> tables) throws IOException {
    Map<String, FileStatus> parts = new HashMap<>();
    for (Table table : Table.values()) {
      parts.putAll(Parts.of(layout, table));
    }
    List<UnitReport> done = markers.keep(report -> isWhole(report, plan, parts));
    done.forEach(
        report ->
            report.files().keySet().forEach(table -> parts.remove(nameOf(table, report.unit()))));
    for (FileStatus part : parts.values()) {
      if (PART.matcher(part.getPath().getName()).matches()) {
        files.delete(part.getPath(), false);
      }
    }
    for (Table table : Table.values()) {
      if (tables.contains(table)) {
        files.mkdirs(layout.table(table));
      } else {
        Folders.deleteIfEmpty(files, layout.table(table));
      }
    }
    return done;
  }

  private void clearAttempts() throws IOException {
    files.delete(attempts(), true);
    files.mkdirs(attempts());
  }

  private boolean isWhole(UnitReport report, Plan plan, Map<String, FileStatus> parts) {
    return report.unit() < plan.units.size()
        && report.digest() == plan.units.get(report.unit()).digest()
        && report.files().entrySet().stream()
            .allMatch(
                file -> {
                  FileStatus part = parts.get(nameOf(file.getKey(), report.unit()));
                  return part != null && part.getLen() == file.getValue();
                });
  }

  private String nameOf(Table table, int unit) {
    return table.folderName() + "/" + layout.part(table, unit).getName();
  }
}
