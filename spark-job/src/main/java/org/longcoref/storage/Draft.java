package org.longcoref.storage;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * A hidden folder for work in progress. It is named for its process, so that a later one can remove
 * what a kill has left.
 */
public final class Draft implements Closeable {
  private static final String PREFIX = ".longcoref-";

  /** Of an owner on another machine, nothing else can be known. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

  private final Path path;
  private final Cleanup cleanup;

  /** Who writes in it. A cluster's executors may run as other users. */
  public enum Writers {
    THIS_USER,
    EXECUTORS
  }

  public Draft(FileSystem files, Path parent, Writers writers) throws IOException {
    Path own = new Path(parent, PREFIX + Owner.of(ProcessHandle.current()).fileName());
    if (!files.mkdirs(parent) || !files.mkdirs(own)) {
      throw new IOException("No folder can be made in " + parent);
    }
    if (writers == Writers.THIS_USER && files instanceof RawLocalFileSystem local) {
      keepPrivate(local.pathToFile(own));
    }
    this.path = own;
    this.cleanup = new Cleanup(() -> files.delete(own, true));
    removeAbandoned(files, parent);
  }

  public static boolean isOne(Path path) {
    return path.getName().startsWith(PREFIX);
  }

  /** As far as the disk has modes. */
  public static void keepPrivate(File folder) {
    try {
      Files.setPosixFilePermissions(folder.toPath(), PosixFilePermissions.fromString("rwx------"));
    } catch (IOException noModes) {
      // On such a disk the mount decides who may read.
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    cleanup.close();
  }

  public static void removeAbandoned(FileSystem files, Path parent) {
    try {
      for (FileStatus other : files.listStatus(parent, Draft::isOne)) {
        Optional<Owner> owner = Owner.parse(other.getPath().getName().substring(PREFIX.length()));
        boolean old =
            System.currentTimeMillis() - other.getModificationTime() > ABANDONED_AFTER.toMillis();
        if (owner.isPresent()
            && (owner.get().isKnownDead() || (old && !owner.get().isKnownAlive()))) {
          files.delete(other.getPath(), true);
        }
      }
    } catch (IOException anotherUsers) {
      // Its owner's next command removes it.
    }
  }
}
