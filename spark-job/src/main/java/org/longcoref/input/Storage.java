package org.longcoref.input;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.longcoref.input.Rejection.Reason;
import org.longcoref.message.Secrets;
import org.longcoref.storage.Folders;

/**
 * Opens files, and keeps faults of the storage apart from faults of a file. A file's fault is the
 * same on every attempt and belongs in the errors table; a dropped connection must fail the task,
 * so that Spark tries again.
 */
public final class Storage {
  private Storage() {}

  /** A fault of the storage. It is unchecked so that no parser takes it for damage. */
  public static final class Failure extends UncheckedIOException {
    private static final long serialVersionUID = 1L;

    Failure(String message, IOException cause) {
      super(Secrets.hide(message), cause);
    }
  }

  /** A path as its owner would write it, less any password. */
  public static String display(String path) {
    return path.startsWith("file:") ? path.substring("file:".length()) : Secrets.hide(path);
  }

  /** A library may have wrapped it in an exception of its own, which would pass for damage. */
  public static void rethrowFailureIn(Exception thrown) {
    Failure failure = ExceptionUtils.throwableOfType(thrown, Failure.class);
    if (failure != null) {
      throw failure;
    }
  }

  public static SeekableInputStream open(String file, Configuration hadoop) throws Rejection {
    Path path = new Path(file);
    try {
      return guarded(Folders.fileSystem(path, hadoop).open(path), file);
    } catch (IOException e) {
      if (e instanceof AccessControlException
          || e instanceof AccessDeniedException
          || String.valueOf(e.getMessage()).endsWith("(Permission denied)")) {
        throw new Rejection(Reason.UNREADABLE, "may not be read by this user.");
      }
      if (e instanceof FileNotFoundException) {
        throw new Failure(
            display(file)
                + " was listed but is not found. On a cluster, put the input where every worker sees it.",
            e);
      }
      throw failure(file, e);
    }
  }

  public static org.apache.parquet.io.InputFile parquet(
      String file, long size, Configuration hadoop) {
    return new org.apache.parquet.io.InputFile() {
      @Override
      public long getLength() {
        return size;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return open(file, hadoop);
      }

      @Override
      public String toString() {
        return "it";
      }
    };
  }

  private static SeekableInputStream guarded(FSDataInputStream stream, String file) {
    InputStream guard =
        new ProxyInputStream(stream) {
          @Override
          protected void handleIOException(IOException e) {
            throw failure(file, e);
          }
        };
    return new DelegatingSeekableInputStream(guard) {
      @Override
      public long getPos() throws IOException {
        return stream.getPos();
      }

      @Override
      public void seek(long position) {
        try {
          stream.seek(position);
        } catch (IOException e) {
          throw failure(file, e);
        }
      }
    };
  }

  private static Failure failure(String file, IOException cause) {
    return new Failure("Reading " + display(file) + " failed: " + cause.getMessage(), cause);
  }
}
