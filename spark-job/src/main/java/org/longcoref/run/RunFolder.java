package org.longcoref.run;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
import org.longcoref.storage.Draft;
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
  private record Successor(Manifest manifest, List<Table> tables, List<UnitReport> waiting) {}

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
    Successor next = new Successor(manifest, tables, new ArrayList<>());
    clearAttempts();
    if (manifest().isEmpty()) {
      install(next);
    } else if (plan.units.isEmpty()) {
      succeed(next);
    } else {
      successor = next;
    }
  }

  /** The units that are committed and undamaged. Nothing is written. */
  public List<UnitReport> wholeUnits(Manifest manifest) throws IOException {
    Map<String, FileStatus> parts = parts();
    Set<Path> damaged =
        manifest.complete()
            ? new Parts(layout, manifest)
                .damage().stream().map(Parts.Damage::path).collect(Collectors.toSet())
            : Set.of();
    return (manifest.complete() ? markers.archived() : markers.all())
        .stream()
            .filter(report -> isWhole(report, parts))
            .filter(
                report ->
                    report.files().keySet().stream()
                        .noneMatch(
                            table ->
                                damaged.contains(layout.part(table, report.unit()))
                                    || damaged.contains(layout.table(table))))
            .sorted(Comparator.comparingInt(UnitReport::unit))
            .toList();
  }

  /** Makes a finished run an unfinished one, with these of its units. */
  public void reopen(Manifest unfinished, List<UnitReport> kept) throws IOException {
    if (manifest().orElseThrow().complete()) {
      markers.clear();
      for (UnitReport report : kept) {
        markers.add(report);
      }
    }
    write(unfinished);
  }

  /** Gives the units of the plan that are committed and whole, and removes all other work. */
  public List<UnitReport> recover(Plan plan, List<Table> tables) throws IOException {
    clearAttempts();
    return keepWholeUnits(
        report ->
            report.unit() < plan.units.size()
                && report.digest() == plan.units.get(report.unit()).digest(),
        tables);
  }

  /** Removes all but the whole units, and with it whatever else may quote a withdrawn document. */
  public void prepareUpdate(List<Table> tables) throws IOException {
    new StatsFiles(layout).remove();
    Draft.removeAbandoned(files, root);
    clearAttempts();
    keepWholeUnits(report -> true, tables);
  }

  /**
   * Puts a revised unit in the place of the first of those that it replaces, and removes the
   * others. After a kill in between, the next update finds documents missing or doubled, and mends
   * that as it does any difference.
   */
  public void replace(List<Integer> units, UnitReport revised) throws IOException {
    Objects.requireNonNull(lease).requireHeld();
    markers.remove(revised.unit());
    for (Table table : Table.values()) {
      Path rewritten = AttemptFiles.path(attempts(), revised.attempt(), table);
      if (!revised.files().containsKey(table)) {
        files.delete(layout.part(table, revised.unit()), false);
      } else if (files.exists(rewritten)) {
        Folders.replaceDurably(files, rewritten, layout.part(table, revised.unit()));
      }
    }
    if (!revised.files().isEmpty()) {
      markers.add(revised);
    }
    for (int merged : units.subList(1, units.size())) {
      markers.remove(merged);
      for (Table table : Table.values()) {
        files.delete(layout.part(table, merged), false);
      }
    }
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

  /** _SUCCESS goes before an unfinished manifest, and comes after a complete one. */
  public void write(Manifest manifest) throws IOException {
    Objects.requireNonNull(lease).requireHeld();
    if (!manifest.complete()) {
      files.delete(new Path(root, RunFiles.SUCCESS), false);
    }
    try (OutputStream out = files.create(nextManifest)) {
      out.write(Manifest.JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
      out.write('\n');
    }
    Folders.replaceDurably(files, nextManifest, new Path(root, RunFiles.MANIFEST));
    if (manifest.complete()) {
      markSuccess();
    }
  }

  public boolean isMarkedSuccess() throws IOException {
    return files.exists(new Path(root, RunFiles.SUCCESS));
  }

  public void markSuccess() throws IOException {
    files.create(new Path(root, RunFiles.SUCCESS)).close();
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
    succeed(next);
    successor = null;
    return next.waiting;
  }

  private void succeed(Successor next) throws IOException {
    new StatsFiles(layout).remove();
    Draft.removeAbandoned(files, root);
    install(next);
  }

  /** In this order a crash leaves either the old run or the new one's beginning. */
  private void install(Successor next) throws IOException {
    markers.clear();
    write(next.manifest);
    keepWholeUnits(report -> false, next.tables);
  }

  private Map<String, FileStatus> parts() throws IOException {
    Map<String, FileStatus> parts = new HashMap<>();
    for (Table table : Table.values()) {
      parts.putAll(Parts.of(layout, table));
    }
    return parts;
  }

  private List<UnitReport> keepWholeUnits(Predicate<UnitReport> wanted, List<Table> tables)
      throws IOException {
    Map<String, FileStatus> parts = parts();
    List<UnitReport> done = markers.keep(report -> wanted.test(report) && isWhole(report, parts));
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

  private boolean isWhole(UnitReport report, Map<String, FileStatus> parts) {
    return report.files().entrySet().stream()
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
