package org.longcoref.job;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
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
      return files instanceof LocalFileSystem local ? local.getRawFileSystem() : files;
    } catch (UnsupportedFileSystemException e) {
      throw noConnector(path, e);
    } catch (RuntimeException e) {
      throw e.getCause() instanceof ClassNotFoundException ? noConnector(path, e) : e;
    }
  }

  private static BadInputException noConnector(Path path, Exception cause) {
    return new BadInputException(
        "%s needs a Hadoop connector for %s:, and none is installed. Add one with spark-submit --jars."
            .formatted(path, path.toUri().getScheme()),
        cause);
  }
}
