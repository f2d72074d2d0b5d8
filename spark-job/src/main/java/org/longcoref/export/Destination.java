package org.longcoref.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.longcoref.BadInputException;
import org.longcoref.run.RunFiles;
import org.longcoref.storage.Folders;

/** Where an export goes. It is staged nearby and moved into place once it is whole. */
final class Destination {
  private final String name;
  private final Layout layout;
  private final FileSystem files;
  private final Path path;

  Destination(String name, Layout layout, Configuration hadoop) throws IOException {
    this.name = name;
    this.layout = layout;
    this.files = Folders.fileSystem(Folders.path(name), hadoop);
    this.path = files.makeQualified(Folders.path(name));
  }

  /** Refuses a place that not even --overwrite may take. */
  void requireUsable(RunFiles run) throws IOException {
    if (run.owns(path)) {
      throw new BadInputException(
          name + " belongs to the run that is being exported. Name another --output.");
    }
    boolean isFolder = files.exists(path) && files.getFileStatus(path).isDirectory();
    if (layout.isFolder() && files.exists(path) && !isFolder) {
      throw new BadInputException(
          name + " is a file, and this export is a folder. Name another --output.");
    }
    if (!layout.isFolder() && (isFolder || name.endsWith("/"))) {
      throw new BadInputException(
          name + " is a folder, and this export is one file. Name a file with --output.");
    }
    if (files instanceof RawLocalFileSystem local && files.exists(path) && !isFolder) {
      java.nio.file.Path file = local.pathToFile(path).toPath();
      if (!Files.isRegularFile(file) || Files.isSymbolicLink(file)) {
        throw new BadInputException(
            name + " is a link, pipe or device. Name a plain file, or print with --output -.");
      }
    }
  }

  void requireVacant() throws IOException {
    if (files.exists(path) && (!layout.isFolder() || files.listStatusIterator(path).hasNext())) {
      throw new BadInputException(
          "%s %s. Name another --output, or add --overwrite."
              .formatted(name, layout.isFolder() ? "is not empty" : "already exists"));
    }
  }

  /** Makes a hidden folder on the destination's own file system, so that moves are cheap. */
  Path createStaging() throws IOException {
    Path parent = layout.isFolder() && files.exists(path) ? path : path.getParent();
    Path staging = new Path(parent, ".longcoref-export-" + UUID.randomUUID());
    String refusal =
        name + " cannot be written. Name an --output in a folder that you may write to.";
    try {
      if (!files.mkdirs(new Path(staging, PartWriter.FILES))) {
        throw new BadInputException(refusal);
      }
    } catch (IOException e) {
      throw new BadInputException(refusal, e);
    }
    // Hadoop's shutdown hook does this if the user interrupts the export.
    files.deleteOnExit(staging);
    return staging;
  }

  /** Joins the parts and moves the result into place. Of a folder's own files, none is removed. */
  void commit(Path staging, List<String> parts) throws IOException {
    Path folder = new Path(staging, PartWriter.FILES);
    Path joined = new Path(folder, layout.isFolder() ? layout.index().fileName() : "whole");
    try (OutputStream out = files.create(joined)) {
      out.write((layout.isFolder() ? layout.index().start() : "").getBytes(StandardCharsets.UTF_8));
      for (String part : parts) {
        try (InputStream in = files.open(new Path(staging, part))) {
          in.transferTo(out);
        }
      }
    }
    if (layout.isFolder() && files.exists(path)) {
      for (FileStatus file : files.listStatus(folder)) {
        move(file.getPath(), new Path(path, file.getPath().getName()));
      }
    } else {
      move(layout.isFolder() ? folder : joined, path);
    }
  }

  void discard(Path staging) throws IOException {
    files.delete(staging, true);
    files.cancelDeleteOnExit(staging);
  }

  private void move(Path from, Path to) throws IOException {
    files.delete(to, false);
    if (!files.rename(from, to)) {
      throw new IOException("Could not move " + from + " to " + to);
    }
  }
}
