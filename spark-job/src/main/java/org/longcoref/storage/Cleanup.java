package org.longcoref.storage;

import java.io.Closeable;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/** Work that is done once: on closing, or when the JVM is told to stop and Spark has stopped. */
public final class Cleanup implements Closeable {
  private final Closeable work;
  private final Runnable hook = this::runQuietly;

  public Cleanup(Closeable work) {
    this.work = work;
    ShutdownHookManager.get().addShutdownHook(hook, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
  }

  @Override
  public void close() throws IOException {
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      ShutdownHookManager.get().removeShutdownHook(hook);
      work.close();
    }
  }

  private void runQuietly() {
    IOUtils.closeQuietly(work);
  }
}
