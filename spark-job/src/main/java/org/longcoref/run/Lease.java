package org.longcoref.run;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.longcoref.BadInputException;
import org.longcoref.message.Durations;
import org.longcoref.message.Secrets;
import org.longcoref.storage.Owner;

/**
 * One run's hold on a folder, renewed while it lives.
 *
 * <p>A claimant first writes a file of its own and then looks for others, so of two that start
 * together at least one sees the other. That needs no atomic create or rename. Times are compared
 * between files, never with this machine's clock.
 */
final class Lease implements AutoCloseable {
  static final Duration TERM = Duration.ofSeconds(60);
  private static final int RENEWALS_PER_TERM = 12;

  private final FileSystem files;
  private final Path file;
  private final String run;
  private final Duration term;
  private final PrintWriter messages;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> renewals;
  private boolean closed;

  private Lease(FileSystem files, Path file, String run, Duration term, PrintWriter messages) {
    this.messages = messages;
    this.files = files;
    this.file = file;
    this.run = run;
    this.term = term;
    long period = term.toMillis() / RENEWALS_PER_TERM;
    renewals = timer.scheduleWithFixedDelay(this::renew, period, period, TimeUnit.MILLISECONDS);
  }

  static Lease take(FileSystem files, Path owners, String run, Duration term, PrintWriter messages)
      throws IOException, InterruptedException {
    Path file = new Path(owners, Owner.of(ProcessHandle.current()).fileName());
    files.create(file).close();
    Lease lease = new Lease(files, file, run, term, messages);
    try {
      for (FileStatus other : files.listStatus(owners)) {
        Optional<Owner> owner = Owner.parse(other.getPath().getName());
        if (owner.isPresent() && !other.getPath().getName().equals(file.getName())) {
          lease.outlast(owner.get(), other);
        }
      }
      return lease;
    } catch (IOException | InterruptedException | RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** A run that stalled for longer than the term may have lost the folder, and must not write. */
  void requireHeld() throws IOException {
    if (!files.exists(file)) {
      throw new IOException(run + " has been removed, or taken over by another run");
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    renewals.cancel(false);
    timer.shutdown();
    files.delete(file, false);
  }

  /** Waits until the other owner either renews its lease, and so wins, or lets it run out. */
  private void outlast(Owner owner, FileStatus seen) throws IOException, InterruptedException {
    if (owner.isKnownAlive()) {
      throw inUse(owner);
    }
    long age = files.getFileStatus(file).getModificationTime() - seen.getModificationTime();
    long left = owner.isKnownDead() ? 0 : term.toMillis() - Math.max(0, age);
    if (left > 0) {
      messages.printf(
          "Waiting up to %s to see whether %s still writes to %s.%n",
          Durations.of(left / 1000.0), owner.describe(), run);
    }
    long step = term.toMillis() / RENEWALS_PER_TERM / 5;
    try {
      for (; left > 0; left -= step) {
        Thread.sleep(step);
        if (files.getFileStatus(seen.getPath()).getModificationTime()
            != seen.getModificationTime()) {
          throw inUse(owner);
        }
      }
    } catch (FileNotFoundException released) {
      return;
    }
    files.delete(seen.getPath(), false);
  }

  private BadInputException inUse(Owner owner) {
    return new BadInputException(
        "%s is in use by another run, %s. Wait for it, stop it, or name another --output."
            .formatted(run, owner.describe()));
  }

  private synchronized void renew() {
    try {
      if (!closed && files.exists(file)) {
        // Object stores ignore setTimes.
        files.create(file).close();
      }
    } catch (IOException | FSError | RuntimeException e) {
      // Were it to escape, the timer would never renew again.
      messages.println(
          Secrets.hide(
              "Could not renew this run's hold on %s (%s). It goes on trying."
                  .formatted(run, e.getMessage())));
      messages.flush();
    }
  }
}
