package org.longcoref.corpus;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.FolderColumns;
import org.longcoref.input.InputFile;
import org.longcoref.input.Storage;
import org.longcoref.storage.Folders;

/**
 * Finds the files that inputs name. Hadoop's and Spark's own listings will not do: they read
 * brackets and commas in a real name as a pattern, and hide names that begin with an underscore.
 */
final class Listing {
  private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "_SUCCESS|_temporary|_(common_|spark_)?metadata|_delta_log|_(started|committed)_\\d+"
              + "|__MACOSX|Thumbs\\.db|desktop\\.ini|~\\$.*|.*:Zone\\.Identifier");

  /** Whether an input may give no files. */
  enum Emptiness {
    ALLOWED,
    REFUSED
  }

  private final Configuration hadoop;
  private final String output;
  private final Emptiness emptiness;
  private final LakeTables lakeTables = new LakeTables();
  private final Set<Path> brokenLinks = new HashSet<>();
  private final List<InputFile> files = new ArrayList<>();
  private final List<InputFile> namedFiles = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();
  private final Set<java.nio.file.Path> openFolders = new HashSet<>();

  /** The output is left out, should it lie inside an input. */
  Listing(Configuration hadoop, Path output, Emptiness emptiness) {
    this.hadoop = hadoop;
    this.emptiness = emptiness;
    try {
      this.output = Folders.real(Folders.fileSystem(output, hadoop), output);
    } catch (IOException e) {
      throw new BadInputException(output + " cannot be reached: " + e.getMessage(), e);
    }
  }

  List<InputFile> files() {
    return files;
  }

  /** Those of the files that were given one by one. */
  List<InputFile> namedFiles() {
    return namedFiles;
  }

  List<Skipped> skipped() {
    return skipped;
  }

  void add(String input) {
    if (input.isEmpty()) {
      throw new BadInputException("An input is an empty string. Give a file, a folder or a glob.");
    }
    int before = files.size();
    try {
      Path path = pathOf(input);
      FileSystem storage = Folders.fileSystem(path, hadoop);
      path = storage.makeQualified(path);
      FileStatus named = find(storage, path, input);
      if (named != null) {
        addNamed(storage, named, input);
      } else if (WILDCARD.matcher(input).find()) {
        addMatches(storage, path);
      } else if (emptiness == Emptiness.REFUSED || !isAbsentPartition(storage, path)) {
        throw new BadInputException(
            input + " does not exist. Give a file, a folder or a glob in quotes.");
      }
      for (InputFile file : files.subList(before, files.size())) {
        lakeTables.refuseIfPartOfOne(
            storage, new Path(Folders.real(storage, new Path(file.path()))));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(input + " cannot be listed: " + e.getMessage(), e);
    }
    if (files.size() == before && emptiness == Emptiness.REFUSED) {
      throw new BadInputException(
          input + " gives no files to read. Check the path; hidden files are skipped.");
    }
  }

  /** In a path with no scheme, a colon is only a character. */
  static Path pathOf(String input) {
    return HAS_SCHEME.matcher(input).lookingAt() ? new Path(input) : new Path(null, null, input);
  }

  /** A day with no rows has no folder. Its table does, unless the path is mistyped or unmounted. */
  private static boolean isAbsentPartition(FileSystem storage, Path path) throws IOException {
    return FolderColumns.isOne(path)
        && (storage.exists(path.getParent()) || isAbsentPartition(storage, path.getParent()));
  }

  /** A name is taken as typed where such a file exists, and else as a URI with %20 for a space. */
  private static @Nullable FileStatus find(FileSystem storage, Path path, String input)
      throws IOException {
    FileStatus typed = status(storage, path);
    if (typed != null || !input.contains("%") || !HAS_SCHEME.matcher(input).lookingAt()) {
      return typed;
    }
    try {
      return status(storage, new Path(new URI(input)));
    } catch (URISyntaxException e) {
      return null;
    }
  }

  private static @Nullable FileStatus status(FileSystem storage, Path path) throws IOException {
    try {
      return storage.getFileStatus(path);
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  private void addNamed(FileSystem storage, FileStatus named, String input) throws IOException {
    if (isOutput(storage, named)) {
      throw new BadInputException(
          input + " is both an input and the output. Name another --output.");
    } else if (named.isDirectory()) {
      addFolder(storage, named.getPath(), "");
    } else if (isSpecial(storage, named)) {
      throw new BadInputException(
          input + " is a pipe or a device, which cannot be read twice. Save it to a file.");
    } else {
      InputFile file = file(named, named.getPath().getName());
      files.add(file);
      namedFiles.add(file);
    }
  }

  private void addMatches(FileSystem storage, Path glob) throws IOException {
    List<String> steps = new ArrayList<>();
    Path base = glob;
    while (!base.isRoot()
        && WILDCARD.matcher(base.toUri().getPath()).find()
        && status(storage, base) == null) {
      steps.add(0, base.getName());
      base = base.getParent();
    }
    FileStatus start = status(storage, base);
    if (start != null) {
      int before = files.size();
      match(storage, start, steps);
      tellApart(files.subList(before, files.size()), start.getPath());
    }
  }

  /** Files of one name go by their paths below the glob's fixed part. */
  private static void tellApart(List<InputFile> matches, Path base) {
    Map<String, Long> uses =
        matches.stream().collect(Collectors.groupingBy(InputFile::name, Collectors.counting()));
    int below = base.toString().length() + (base.isRoot() ? 0 : 1);
    matches.replaceAll(
        file ->
            uses.getOrDefault(file.name(), 0L) > 1
                ? new InputFile(
                    file.path(),
                    file.path().substring(below),
                    file.size(),
                    file.modified(),
                    file.unreadable())
                : file);
  }

  private void match(FileSystem storage, FileStatus at, List<String> steps) throws IOException {
    if (steps.isEmpty() || steps.equals(List.of("**"))) {
      if (at.isDirectory()) {
        addFolder(storage, at.getPath(), "");
      } else if (steps.isEmpty()) {
        files.add(file(at, at.getPath().getName()));
      }
      return;
    }
    if (!at.isDirectory() || !enter(storage, at.getPath())) {
      return;
    }
    boolean anyDepth = steps.get(0).equals("**");
    GlobFilter filter = new GlobFilter(steps.get(anyDepth ? 1 : 0));
    for (FileStatus child : children(storage, at.getPath())) {
      if (filter.accept(child.getPath())) {
        if (isWanted(storage, child)) {
          match(storage, child, steps.subList(anyDepth ? 2 : 1, steps.size()));
        }
      } else if (anyDepth && child.isDirectory() && isWanted(storage, child)) {
        match(storage, child, steps);
      }
    }
    leave(storage, at.getPath());
  }

  private void addFolder(FileSystem storage, Path folder, String prefix) throws IOException {
    if (!enter(storage, folder)) {
      return;
    }
    for (FileStatus child : children(storage, folder)) {
      String name = prefix + child.getPath().getName();
      if (!isWanted(storage, child)) {
        continue;
      }
      if (child.isDirectory()) {
        addFolder(storage, child.getPath(), name + "/");
      } else {
        files.add(file(child, name));
      }
    }
    leave(storage, folder);
  }

  private List<FileStatus> children(FileSystem storage, Path folder) throws IOException {
    List<FileStatus> children;
    try {
      children = new ArrayList<>(Arrays.asList(storage.listStatus(folder)));
    } catch (AccessControlException | AccessDeniedException e) {
      addClosed(folder);
      return List.of();
    }
    // Hadoop passes in silence over a local name that it cannot look up.
    String[] names =
        storage instanceof RawLocalFileSystem local ? local.pathToFile(folder).list() : null;
    if (names != null && names.length != children.size()) {
      Set<String> lost = new TreeSet<>(Arrays.asList(names));
      children.forEach(child -> lost.remove(child.getPath().getName()));
      for (String name : lost) {
        Path link = folder.suffix("/" + name);
        brokenLinks.add(link);
        children.add(new FileStatus(0, false, 0, 0, 0, link));
      }
    }
    children.sort(Comparator.comparing(child -> child.getPath().getName()));
    return children;
  }

  private boolean isWanted(FileSystem storage, FileStatus child) throws IOException {
    Path path = child.getPath();
    if (isOutput(storage, child)) {
      return false;
    }
    // A title may begin with an ellipsis.
    if (path.getName().startsWith(".") && !path.getName().startsWith("...")) {
      skip(path.toString(), "hidden");
    } else if (BOOKKEEPING.matcher(path.getName()).matches()) {
      skip(path.toString(), "another program's bookkeeping");
    } else if (isSpecial(storage, child)) {
      skip(path.toString(), "pipe or device");
    } else {
      return true;
    }
    return false;
  }

  private boolean isOutput(FileSystem storage, FileStatus status) throws IOException {
    return status.isDirectory() && Folders.real(storage, status.getPath()).equals(output);
  }

  private static boolean isSpecial(FileSystem storage, FileStatus status) {
    if (status.getLen() > 0 || !(storage instanceof RawLocalFileSystem local)) {
      return false;
    }
    File file = local.pathToFile(status.getPath());
    return file.exists() && !file.isFile() && !file.isDirectory();
  }

  /** Local links are followed, but not round in a circle. */
  private boolean enter(FileSystem storage, Path folder) throws IOException {
    if (storage instanceof RawLocalFileSystem local) {
      java.nio.file.Path real = local.pathToFile(folder).toPath().toRealPath();
      if (!Files.isReadable(real)) {
        addClosed(folder);
        return false;
      }
      if (!openFolders.add(real)) {
        skip(folder.toString(), "link to a folder above it");
        return false;
      }
    }
    return true;
  }

  private void leave(FileSystem storage, Path folder) throws IOException {
    if (storage instanceof RawLocalFileSystem local) {
      openFolders.remove(local.pathToFile(folder).toPath().toRealPath());
    }
  }

  private void skip(String path, String reason) {
    skipped.add(new Skipped(Storage.display(path), reason));
  }

  private void addClosed(Path folder) {
    files.add(
        new InputFile(
            folder.toString(), folder.getName(), 0, 0, "is a folder that this user may not read."));
  }

  private InputFile file(FileStatus status, String name) {
    return new InputFile(
        status.getPath().toString(),
        name,
        status.getLen(),
        status.getModificationTime(),
        brokenLinks.contains(status.getPath())
            ? "is a broken link, has a name that is not UTF-8, or lies in a folder that this user may not enter."
            : null);
  }
}
