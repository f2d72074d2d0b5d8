package org.longcoref.model.torch;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Keeps threads out of PyTorch while the JVM exits. PyTorch then frees the code that it generated,
 * so a thread still inside would turn Ctrl-C into a crash report.
 */
final class ExitGate {
  /** Neither side waits for ever, since another shutdown hook may need the model. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private static final ReadWriteLock GATE = new ReentrantReadWriteLock();
  private static volatile long reopensAt = System.nanoTime();

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(ExitGate::shut, "longcoref-exit"));
    } catch (IllegalStateException alreadyExiting) {
      // No thread can be inside yet.
    }
  }

  private ExitGate() {}

  static <T> T through(Supplier<T> call) {
    boolean entered = acquire(GATE.readLock());
    try {
      return call.get();
    } finally {
      if (entered) {
        GATE.readLock().unlock();
      }
    }
  }

  private static void shut() {
    reopensAt = System.nanoTime() + PATIENCE_NANOS;
    acquire(GATE.writeLock());
  }

  private static boolean acquire(Lock lock) {
    // Spark interrupts its tasks as it stops, which must not let them in.
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return lock.tryLock(reopensAt - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
