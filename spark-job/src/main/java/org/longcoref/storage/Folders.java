package org.longcoref.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.longcoref.BadInputException;

/** Files and folders, on whichever file system the user named. */
public final class Folders {
  private Folders() {}

  public static Path path(String name) {
    try {
      return new Path(name);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "\"" + name + "\" is neither a path nor a URI. If it has a colon, begin it with ./", e);
    }
  }

  /** Local files go without Hadoop's .crc companions, which would litter the tables. */
  public static FileSystem fileSystem(Path path, Configuration hadoop) throws IOException {
    try {
      FileSystem files = path.getFileSystem(hadoop);
      if (files instanceof LocalFileSystem) {
        files = new PlainLocalFiles();
        files.initialize(URI.create("file:///"), hadoop);
      }
      return files;
    } catch (UnsupportedFileSystemException e) {
      throw noConnector(path, e);
    } catch (RuntimeException e) {
      throw e.getCause() instanceof ClassNotFoundException ? noConnector(path, e) : e;
    }
  }

  private static final class PlainLocalFiles extends RawLocalFileSystem {
    @Override
    public String getScheme() {
      return "file";
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {
      // Hadoop would start a chmod process for every new file. The user's umask serves better.
    }
  }

  private static BadInputException noConnector(Path path, Exception cause) {
    return new BadInputException(
        "%s needs a Hadoop connector for %s:, and none is installed. Add one with spark-submit --jars."
            .formatted(path, path.toUri().getScheme()),
        cause);
  }

  /** One spelling for each place, whatever links lead there. It need not exist. */
  public static String real(FileSystem files, Path path) throws IOException {
    Path qualified = files.makeQualified(path);
    if (!(files instanceof RawLocalFileSystem local)) {
      return qualified.toString();
    }
    java.nio.file.Path whole = local.pathToFile(qualified).toPath();
    java.nio.file.Path existing = whole;
    while (!Files.exists(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    return files
        .makeQualified(
            new Path(
                null, null, existing.toRealPath().resolve(existing.relativize(whole)).toString()))
        .toString();
  }

  /** Nothing, if there is no such folder. */
  public static List<FileStatus> list(FileSystem files, Path folder) throws IOException {
    try {
      return Arrays.asList(files.listStatus(folder));
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  public static void deleteIfEmpty(FileSystem files, Path folder) throws IOException {
    if (list(files, folder).isEmpty()) {
      files.delete(folder, false);
    }
  }

  /**
   * Moves a file to its place. One that it replaces passes on its mode, so that what was private
   * stays so.
   */
  public static void replace(FileSystem files, Path from, Path to) throws IOException {
    if (files.exists(to)) {
      if (files instanceof RawLocalFileSystem local) {
        Files.setPosixFilePermissions(
            local.pathToFile(from).toPath(),
            Files.getPosixFilePermissions(local.pathToFile(to).toPath()));
      } else {
        files.setPermission(from, files.getFileStatus(to).getPermission());
      }
      // Only a local rename replaces its target.
      if (!files.getUri().getScheme().equals("file")) {
        files.delete(to, false);
      }
    }
    if (!files.rename(from, to)) {
      throw new IOException("Could not move " + from + " to " + to);
    }
  }

  /**
   * As {@link #replace}, and a power cut does not undo it. Other file systems than the local one
   * keep what is closed.
   */
  public static void replaceDurably(FileSystem files, Path from, Path to) throws IOException {
    force(files, from);
    replace(files, from, to);
    try {
      force(files, to.getParent());
    } catch (IOException e) {
      // Some network and virtual disks cannot sync a folder.
    }
  }

  private static void force(FileSystem files, Path path) throws IOException {
    if (files instanceof RawLocalFileSystem local) {
      try (FileChannel channel = FileChannel.open(local.pathToFile(path).toPath())) {
        channel.force(true);
      }
    }
  }
}
