package org.longcoref.storage;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.longcoref.BadInputException;

/** Finds the file system of a folder that the user named. */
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
}
