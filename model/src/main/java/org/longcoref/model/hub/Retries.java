package org.longcoref.model.hub;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLHandshakeException;

/** Repeats a request while its failures may pass, with pauses that double. */
record Retries(Duration firstPause, PrintWriter messages) {
  static final int ATTEMPTS = 4;

  /** One try. */
  interface Attempt<T> {
    T run() throws IOException;
  }

  /** Gives up after several failures in a row that got no further, by {@code progress}. */
  <T> T run(String what, LongSupplier progress, Attempt<T> attempt) throws IOException {
    long furthest = progress.getAsLong();
    int failures = 0;
    while (true) {
      try {
        return attempt.run();
      } catch (IOException e) {
        failures = progress.getAsLong() > furthest ? 1 : failures + 1;
        furthest = Math.max(furthest, progress.getAsLong());
        if (failures == ATTEMPTS || !mayPass(e)) {
          throw e;
        }
        messages.println("Trying " + what + " again (" + e.getMessage() + ").");
        pause(firstPause.multipliedBy(1L << (failures - 1)));
      }
    }
  }

  private static boolean mayPass(IOException failure) {
    if (failure instanceof HubHttp.Refusal refusal) {
      return refusal.mayPass();
    }
    return !(failure instanceof UnknownHostException
        || failure instanceof SSLHandshakeException
        || failure instanceof FileSystemException);
  }

  private static void pause(Duration length) throws InterruptedIOException {
    try {
      Thread.sleep(length.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
