package org.longcoref.udf;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import ai.djl.util.Utils;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Lets one JVM of a host load at a time. At its first start DJL clears and refills a folder of
 * native libraries, and would do so under another executor that has just filled it.
 */
final class NativesLock {
  interface Load<T> {
    T run() throws IOException;
  }

  private NativesLock() {}

  static <T> T holding(Load<T> load) throws IOException {
    System.setProperty("ai.djl.offline", "true");
    FileChannel lock = lock(Utils.getEngineCacheDir());
    try {
      return load.run();
    } finally {
      if (lock != null) {
        lock.close();
      }
    }
  }

  /** Null where the cache is read-only, and so filled already, or its file system has no locks. */
  private static @Nullable FileChannel lock(Path cache) throws IOException {
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(Files.createDirectories(cache).resolve("longcoref.lock"), CREATE, WRITE);
      channel.lock();
      return channel;
    } catch (IOException | OverlappingFileLockException e) {
      if (channel != null) {
        channel.close();
      }
      return null;
    }
  }
}
