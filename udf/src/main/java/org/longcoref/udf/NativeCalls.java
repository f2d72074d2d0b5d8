package org.longcoref.udf;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;

/**
 * Keeps the JVM from exiting under a thread that is inside PyTorch, which would turn Ctrl-C or a
 * failed job into a crash with a core dump.
 */
final class NativeCalls {
  /** A segment takes a base-size encoder about this long on one slow core. */
  private static final int LONGEST_WAIT_SECONDS = 30;

  private static final StampedLock CALLS = new StampedLock();
  private static volatile boolean exiting;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(NativeCalls::awaitAll, "longcoref-exit"));
  }

  private NativeCalls() {}

  static <T> T run(Supplier<T> call) {
    long stamp = CALLS.readLock();
    try {
      stopIfExiting();
      return call.get();
    } finally {
      CALLS.unlockRead(stamp);
    }
  }

  /** A long call asks this between its steps. */
  static void stopIfExiting() {
    if (exiting) {
      throw new IllegalStateException("The JVM is exiting");
    }
  }

  private static void awaitAll() {
    exiting = true;
    try {
      long unused = CALLS.tryWriteLock(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
