package org.longcoref.run;

import com.fasterxml.jackson.core.JacksonException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
import org.longcoref.tables.Table;

/**
 * A run's folder, as the driver writes it. A unit is committed by moving its files, one by one, to
 * their fixed names and then writing its marker; whatever has no marker is removed and done again.
 * No folder is ever renamed.
 */
public final class RunFolder implements AutoCloseable {

  private static final Pattern PART = Pattern.compile("part-\\d{5,}\\.parquet");

  private final String name;
  private final RunFiles layout;
  private final FileSystem files;
  private final Path root;
  private final Path work;
  private final Path markers;
  private final Path nextManifest;
  private final boolean existed;
  private @Nullable Lease lease;

  public RunFolder(String name, Configuration hadoop) throws IOException {
    this.name = name;
    this.layout = new RunFiles(name, hadoop);
    this.files = layout.files();
    this.root = layout.root();
    this.work = new Path(root, RunFiles.WORK);
    this.markers = new Path(work, "done");
    this.nextManifest = new Path(work, "next-manifest");
    this.existed = files.exists(root);
    if (existed && !files.getFileStatus(root).isDirectory()) {
      throw new BadInputException(name + " is a file. Name a folder with --output.");
    }
  }

  public Path attempts() {
    return new Path(work, "attempts");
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
    return list(root).stream()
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
      replace(nextManifest, new Path(root, RunFiles.MANIFEST));
    }
  }

  /**
   * Starts afresh. In this order a crash leaves either the old run or the new one's beginning, and
   * {@link #recover} then removes the old tables, which no marker covers.
   */
  public void begin(Manifest manifest) throws IOException {
    files.delete(markers, true);
    write(manifest);
  }

  /** Statistics describe the tables that are being replaced. */
  public void removeStatistics() throws IOException {
    files.delete(layout.report(), false);
    files.delete(layout.statistics(), true);
  }

  /** Gives the units that are committed and whole, and removes all other work. */
  public List<UnitReport> recover(Plan plan, List<Table> tables) throws IOException {
    Map<Path, Long> parts = new HashMap<>();
    for (Table table : Table.values()) {
      partsOf(table)
          .forEach(
              part -> parts.put(new Path(folder(table), part.getPath().getName()), part.getLen()));
    }
    List<UnitReport> done = new ArrayList<>();
    for (FileStatus marker : list(markers)) {
      UnitReport report = readMarker(marker.getPath());
      if (report != null && isWhole(report, plan, parts)) {
        report.files().keySet().forEach(table -> parts.remove(part(table, report.unit())));
        done.add(report);
      } else {
        files.delete(marker.getPath(), false);
      }
    }
    for (Path part : parts.keySet()) {
      files.delete(part, false);
    }
    files.delete(attempts(), true);
    for (Table table : Table.values()) {
      if (tables.contains(table)) {
        files.mkdirs(folder(table));
      } else {
        deleteIfEmpty(folder(table));
      }
    }
    files.mkdirs(attempts());
    files.mkdirs(markers);
    return done;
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
      replace(from, part(table, report.unit()));
    }
    try (OutputStream out = files.create(new Path(markers, report.unit() + ".json"))) {
      out.write(Manifest.JSON.writeValueAsBytes(report));
    }
  }

  /** Gives each empty table a file with its schema. */
  public void fillEmptyTables(List<Table> tables) throws IOException {
    for (Table table : tables) {
      if (partsOf(table).isEmpty()) {
        Path empty = AttemptFiles.path(attempts(), "empty", table);
        new TableFile(table, files, empty).close();
        replace(empty, part(table, 0));
      }
    }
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
    if (list(new Path(work, "owners")).isEmpty()
        && manifest().map(Manifest::complete).orElse(true)) {
      files.delete(work, true);
      if (!existed) {
        deleteIfEmpty(root);
      }
    }
  }

  public void write(Manifest manifest) throws IOException {
    Objects.requireNonNull(lease).requireHeld();
    try (OutputStream out = files.create(nextManifest)) {
      out.write(Manifest.JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
      out.write('\n');
    }
    replace(nextManifest, new Path(root, RunFiles.MANIFEST));
  }

  /** Only a local rename replaces its target; elsewhere the target must go first. */
  private void replace(Path from, Path to) throws IOException {
    if (!files.getUri().getScheme().equals("file")) {
      files.delete(to, false);
    }
    if (!files.rename(from, to)) {
      throw new IOException("Could not move " + from + " to " + to);
    }
  }

  private boolean isWhole(UnitReport report, Plan plan, Map<Path, Long> parts) {
    return report.unit() < plan.units.size()
        && report.digest() == plan.units.get(report.unit()).digest()
        && report.files().entrySet().stream()
            .allMatch(
                file -> file.getValue().equals(parts.get(part(file.getKey(), report.unit()))));
  }

  private @Nullable UnitReport readMarker(Path marker) throws IOException {
    try (InputStream in = files.open(marker)) {
      return Manifest.JSON.readValue(in, UnitReport.class);
    } catch (JacksonException cutShort) {
      return null;
    }
  }

  private Path folder(Table table) {
    return layout.table(table);
  }

  private Path part(Table table, int unit) {
    return new Path(folder(table), String.format(Locale.ROOT, "part-%05d.parquet", unit));
  }

  private List<FileStatus> partsOf(Table table) throws IOException {
    return list(folder(table)).stream()
        .filter(file -> PART.matcher(file.getPath().getName()).matches())
        .toList();
  }

  private void deleteIfEmpty(Path folder) throws IOException {
    if (list(folder).isEmpty()) {
      files.delete(folder, false);
    }
  }

  private List<FileStatus> list(Path folder) throws IOException {
    try {
      return Arrays.asList(files.listStatus(folder));
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }
}
