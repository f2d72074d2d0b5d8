package org.longcoref.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.longcoref.BadInputException;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFiles;
import org.longcoref.storage.Draft;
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
  void requireUsable(RunFiles run, Manifest manifest) throws IOException {
    String real = Folders.real(files, path);
    if (run.ownership().test(real) || RunFiles.belongsToARun(files, new Path(real))) {
      throw new BadInputException(name + " belongs to a run. Name another --output.");
    }
    if (files.exists(path) && isInput(real, manifest)) {
      throw new BadInputException(name + " is an input of the run. Name another --output.");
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

  /**
   * A manifest lists only the first inputs. Of more, any older file in their folders may be one.
   */
  private boolean isInput(String real, Manifest manifest) throws IOException {
    FileStatus status = files.getFileStatus(path);
    boolean mayBeUnlisted =
        manifest.inputs().fileCount() > manifest.inputs().files().size()
            && status.isFile()
            && status.getModificationTime()
                < Instant.parse(manifest.times().started()).toEpochMilli();
    for (Manifest.File listed : manifest.inputs().files()) {
      Path input = new Path(listed.path());
      boolean local =
          files instanceof RawLocalFileSystem
              && files.getScheme().equals(input.toUri().getScheme());
      Path place = local ? new Path(Folders.real(files, input)) : input;
      if (place.toString().equals(real)
          || (mayBeUnlisted && real.startsWith(place.getParent() + "/"))) {
        return true;
      }
    }
    return false;
  }

  void requireVacant() throws IOException {
    if (files.exists(path)
        && (!layout.isFolder() || !new PageFolder(files, path, layout.index()).isVacant())) {
      throw new BadInputException(
          "%s %s. Name another --output, or add --overwrite."
              .formatted(name, layout.isFolder() ? "is not empty" : "already exists"));
    }
  }

  /** Makes a hidden folder on the destination's own file system, so that moves are cheap. */
  Draft draft(Draft.Writers writers) {
    try {
      Draft draft =
          new Draft(
              files, layout.isFolder() && files.exists(path) ? path : path.getParent(), writers);
      files.mkdirs(new Path(draft.path(), PartWriter.FILES));
      return draft;
    } catch (IOException e) {
      throw new BadInputException(
          name + " cannot be written. Name an --output in a folder that you may write to.", e);
    }
  }

  /** Joins the parts and moves the result into place. */
  void commit(Path staging, List<String> parts, PageFolder.Others others) throws IOException {
    Path folder = new Path(staging, PartWriter.FILES);
    Path joined = new Path(folder, layout.isFolder() ? layout.index().fileName() : "whole");
    try (OutputStream out = files.create(joined)) {
      out.write(
          (layout.isFolder() ? layout.index().start() : layout.format().start())
              .getBytes(StandardCharsets.UTF_8));
      for (String part : parts) {
        try (InputStream in = files.open(new Path(staging, part))) {
          in.transferTo(out);
        }
      }
      out.write(layout.format().end().getBytes(StandardCharsets.UTF_8));
    }
    if (layout.isFolder() && files.exists(path)) {
      new PageFolder(files, path, layout.index()).replaceWith(folder, others);
    } else if (layout.isFolder()) {
      Folders.replace(files, folder, path);
    } else {
      Folders.replaceDurably(files, joined, path);
    }
  }
}
