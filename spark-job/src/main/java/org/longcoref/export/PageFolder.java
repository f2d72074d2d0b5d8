package org.longcoref.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;
import org.longcoref.render.FolderIndex;
import org.longcoref.run.RunFiles;
import org.longcoref.storage.Draft;
import org.longcoref.storage.Folders;

/**
 * A folder that was there before an export. Only the files that its index lists are an earlier
 * export's, and may go.
 */
final class PageFolder {
  /** What becomes of the earlier export's other documents. */
  enum Others {
    STAY,
    GO
  }

  private final FileSystem files;
  private final Path folder;
  private final FolderIndex index;
  private final Path indexFile;

  /** Lists the files that are being moved in, so that they are known as ours after a kill. */
  private final Path journal;

  PageFolder(FileSystem files, Path folder, FolderIndex index) {
    this.files = files;
    this.folder = folder;
    this.index = index;
    this.indexFile = new Path(folder, index.fileName());
    this.journal = new Path(folder, ".longcoref-moving-" + index.fileName());
  }

  /** What an export left unfinished does not count. */
  boolean isVacant() throws IOException {
    Set<String> others = namesIn(folder);
    others.removeAll(unfinished());
    return others.isEmpty();
  }

  /** Moves in the files of a whole export, its index last. */
  void replaceWith(Path draft, Others others) throws IOException {
    Set<String> present = namesIn(folder);
    Set<String> arriving = namesIn(draft);
    Map<String, String> entries = index.entriesIn(read(indexFile));
    Set<String> own = new TreeSet<>(unfinished());
    own.addAll(entries.keySet());
    if (!entries.isEmpty()) {
      own.add(index.fileName());
    }
    refuseToReplace(arriving, present, own);

    Path newIndex = new Path(draft, index.fileName());
    entries.keySet().retainAll(others == Others.STAY ? present : Set.of());
    entries.putAll(index.entriesIn(read(newIndex)));
    write(newIndex, index.start() + String.join("", entries.values()));
    own.retainAll(present);
    own.addAll(arriving);
    Path newJournal = new Path(draft, journal.getName());
    write(newJournal, String.join("\n", own));
    Folders.replace(files, newJournal, journal);

    own.remove(index.fileName());
    // First, since on some disks a new name that differs only in case is the same file.
    for (String name : own) {
      if (!entries.containsKey(name)) {
        files.delete(new Path(folder, name), false);
      }
    }
    for (String name : own) {
      if (arriving.contains(name)) {
        Folders.replace(files, new Path(draft, name), new Path(folder, name));
      }
    }
    Folders.replaceDurably(files, newIndex, indexFile);
    files.delete(journal, false);
  }

  private void refuseToReplace(Set<String> arriving, Set<String> present, Set<String> own)
      throws IOException {
    Set<String> foreign =
        present.stream()
            .filter(name -> !own.contains(name))
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    Path real = new Path(Folders.real(files, folder));
    for (String name : arriving) {
      if (RunFiles.belongsToARun(files, new Path(real, name))
          || foreign.contains(name.toLowerCase(Locale.ROOT))) {
        throw new BadInputException(
            "%s would take the place of a file that no export wrote. Name another --output."
                .formatted(Storage.display(new Path(folder, name).toString())));
      }
    }
  }

  private List<String> unfinished() throws IOException {
    return read(journal).lines().toList();
  }

  private Set<String> namesIn(Path parent) throws IOException {
    return Folders.list(files, parent).stream()
        .map(FileStatus::getPath)
        .filter(path -> !Draft.isOne(path))
        .map(Path::getName)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private String read(Path file) throws IOException {
    try (InputStream in = files.open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (FileNotFoundException e) {
      return "";
    }
  }

  private void write(Path file, String text) throws IOException {
    try (OutputStream out = files.create(file)) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
