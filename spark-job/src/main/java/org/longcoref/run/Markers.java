package org.longcoref.run;

import com.fasterxml.jackson.core.JacksonException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.longcoref.storage.Folders;

/**
 * The reports of committed units: a file each while the run lasts, and then one for all, with which
 * damage can be mended.
 */
final class Markers {
  private final FileSystem files;
  private final Path folder;
  private final Path archive;

  Markers(RunFiles run) {
    this.files = run.files();
    this.folder = new Path(run.root(), RunFiles.WORK + "/done");
    this.archive = new Path(run.root(), RunFiles.UNITS);
  }

  void add(UnitReport report) throws IOException {
    write(markerOf(report.unit()), report);
  }

  void remove(int unit) throws IOException {
    files.delete(markerOf(unit), false);
  }

  List<UnitReport> all() throws IOException {
    List<UnitReport> all = new ArrayList<>();
    for (FileStatus marker : Folders.list(files, folder)) {
      Optional.ofNullable(read(marker.getPath(), UnitReport.class)).ifPresent(all::add);
    }
    return all;
  }

  void clear() throws IOException {
    files.delete(folder, true);
  }

  /** Gives those that pass, and removes the others. */
  List<UnitReport> keep(Predicate<UnitReport> test) throws IOException {
    List<UnitReport> kept = new ArrayList<>();
    for (FileStatus marker : Folders.list(files, folder)) {
      UnitReport report = read(marker.getPath(), UnitReport.class);
      if (report != null && test.test(report)) {
        kept.add(report);
      } else {
        files.delete(marker.getPath(), false);
      }
    }
    return kept;
  }

  void archive(List<UnitReport> reports) throws IOException {
    Path draft = new Path(folder, "all");
    write(draft, reports);
    Folders.replace(files, draft, archive);
  }

  /** If the archive is lost, every unit is done again. */
  List<UnitReport> archived() throws IOException {
    return List.of(
        Objects.requireNonNullElse(read(archive, UnitReport[].class), new UnitReport[0]));
  }

  private Path markerOf(int unit) {
    return new Path(folder, unit + ".json");
  }

  private void write(Path file, Object value) throws IOException {
    try (OutputStream out = files.create(file)) {
      out.write(Manifest.JSON.writeValueAsBytes(value));
    }
  }

  private <T> @Nullable T read(Path file, Class<T> type) throws IOException {
    try (InputStream in = files.open(file)) {
      return Manifest.JSON.readValue(in, type);
    } catch (JacksonException | FileNotFoundException cutShortOrGone) {
      return null;
    }
  }
}
