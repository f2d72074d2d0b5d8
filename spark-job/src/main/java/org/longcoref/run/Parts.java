package org.longcoref.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.longcoref.BadInputException;
import org.longcoref.input.Rejection;
import org.longcoref.input.Storage;
import org.longcoref.message.Terminal;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;

/** Holds a finished run's tables against its manifest. */
public final class Parts {
  /** What is wrong with a part or, where the manifest lists none, with a table's folder. */
  public record Damage(Path path, String description) {}

  private static final int SHOWN = 3;
  private static final long UNREADABLE = -1;

  private final RunFiles run;
  private final Manifest manifest;

  public Parts(RunFiles run, Manifest manifest) {
    this.run = run;
    this.manifest = manifest;
  }

  /** The manifest of a run that is finished and whole. */
  public static Manifest requireWhole(RunFiles run) throws IOException {
    Manifest manifest = Manifest.read(run.files().getConf(), run.name());
    List<Damage> damage = new Parts(run, manifest).damage();
    if (!damage.isEmpty()) {
      throw new BadInputException(
          describe(run, damage)
              + " Restore it, or repeat its `longcoref annotate` command to mend it.");
    }
    return manifest;
  }

  public static String describe(RunFiles run, List<Damage> damage) {
    return "The run in %s is damaged: %s%s."
        .formatted(
            run.name(),
            damage.stream().limit(SHOWN).map(Damage::description).collect(Collectors.joining("; ")),
            damage.size() > SHOWN ? "; and " + (damage.size() - SHOWN) + " more" : "");
  }

  public List<Damage> damage() throws IOException {
    List<Damage> found = new ArrayList<>();
    for (Table table : Table.values()) {
      if (manifest.tables().contains(table.folderName())) {
        found.addAll(damageTo(table));
      }
    }
    return found;
  }

  /** The files that a reader takes for a table's, by their paths in the run's folder. */
  static Map<String, FileStatus> of(RunFiles run, Table table) throws IOException {
    GlobFilter isPart = new GlobFilter(Table.PARTS);
    Map<String, FileStatus> parts = new TreeMap<>();
    for (FileStatus file : Folders.list(run.files(), run.table(table))) {
      if (isPart.accept(file.getPath())) {
        parts.put(table.folderName() + "/" + file.getPath().getName(), file);
      }
    }
    return parts;
  }

  private List<Damage> damageTo(Table table) throws IOException {
    Map<String, FileStatus> present = of(run, table);
    List<Damage> found = new ArrayList<>();
    Map<String, Long> sizes = manifest.parts();
    if (sizes != null) {
      refuseStrangers(present.keySet(), sizes.keySet());
      sizes.forEach(
          (name, size) -> {
            FileStatus part = present.get(name);
            if (part == null && name.startsWith(table.folderName() + "/")) {
              found.add(damage(name, "is missing"));
            } else if (part != null && part.getLen() != size) {
              found.add(damage(name, "has %d bytes, not %d".formatted(part.getLen(), size)));
              present.remove(name);
            }
          });
    }
    Map<String, Long> rows =
        new TreeMap<>(
            present.entrySet().parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, part -> rowsIn(part.getValue()))));
    rows.forEach(
        (name, count) -> {
          if (count == UNREADABLE) {
            found.add(damage(name, "is cut short or overwritten"));
          }
        });
    long total = rows.values().stream().mapToLong(Long::longValue).sum();
    if (found.isEmpty() && (total != rowsDue(table) || rows.isEmpty())) {
      found.add(
          damage(
              table.folderName(),
              rows.isEmpty()
                  ? "has no parts"
                  : "has %d rows, and the manifest counts %d".formatted(total, rowsDue(table))));
    }
    return found;
  }

  private void refuseStrangers(Set<String> present, Set<String> listed) {
    for (String name : present) {
      if (!listed.contains(name)) {
        throw new BadInputException(
            "%s in %s is not one of the run's parts, and would be read as one. Move it away."
                .formatted(Terminal.safe(name), run.name()));
      }
    }
  }

  private Damage damage(String name, String predicate) {
    return new Damage(new Path(run.root(), name), name + " " + predicate);
  }

  private long rowsDue(Table table) {
    return switch (table) {
      case CLUSTERS -> manifest.counts().entities();
      case CACHE_STATS, DOCUMENTS -> manifest.counts().documents();
      case QUOTATIONS -> manifest.counts().quotations();
      case SECTIONS -> manifest.counts().sections();
      case ERRORS -> manifest.counts().errors();
    };
  }

  private long rowsIn(FileStatus part) {
    try (ParquetFileReader file =
        ParquetFileReader.open(
            Storage.parquet(part.getPath().toString(), part.getLen(), run.files().getConf()))) {
      return file.getRecordCount();
    } catch (Rejection e) {
      throw new BadInputException(e.about(Storage.display(part.getPath().toString())), e);
    } catch (IOException | RuntimeException e) {
      Storage.rethrowFailureIn(e);
      return UNREADABLE;
    }
  }
}
