package org.longcoref.udf;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.longcoref.BadInputException;
import org.longcoref.cast.Cast;
import org.longcoref.cast.CastFile;
import org.longcoref.message.Secrets;

/** Reads a cast from any Hadoop file system. */
public final class HadoopCasts {
  private HadoopCasts() {}

  public static Cast read(String location, Configuration hadoop) {
    String shown = Secrets.hide(location);
    try {
      Path path = new Path(location);
      try (InputStream file = path.getFileSystem(hadoop).open(path)) {
        return CastFile.read(file, shown);
      }
    } catch (FileNotFoundException | UnsupportedFileSystemException | IllegalArgumentException e) {
      throw new BadInputException(
          "The cast " + shown + " is not a file that can be read. Check the path.");
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(
              Secrets.hide("The cast " + location + " cannot be read: " + e.getMessage())));
    }
  }
}
