package org.longcoref.model.hub;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedSupplier;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Repeats a request while its failures may pass, with pauses that double. */
record Retries(Duration firstPause, PrintWriter messages) {
  static final int ATTEMPTS = 4;

  /** Gives up after several failures in a row that got no further, by {@code progress}. */
  <T> T run(String what, LongSupplier progress, CheckedSupplier<T> attempt) throws IOException {
    while (true) {
      long before = progress.getAsLong();
      RetryPolicy<T> policy =
          RetryPolicy.<T>builder()
              .handleIf(failure -> mayPass(failure) && progress.getAsLong() <= before)
              .withMaxAttempts(ATTEMPTS)
              .withBackoff(firstPause, firstPause.multipliedBy(1 << ATTEMPTS))
              .onRetryScheduled(retry -> announce(what, retry.getLastException()))
              .build();
      try {
        return Failsafe.with(policy).get(attempt);
      } catch (FailsafeException e) {
        if (!mayPass(e.getCause()) || progress.getAsLong() <= before) {
          throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
        announce(what, Objects.requireNonNull(e.getCause()));
      }
    }
  }

  private void announce(String what, Throwable failure) {
    messages.println("Trying " + what + " again (" + failure.getMessage() + ").");
  }

  private static boolean mayPass(@Nullable Throwable failure) {
    if (failure instanceof HubHttp.Refusal refusal) {
      return refusal.mayPass();
    }
    return failure instanceof IOException
        && !(failure instanceof UnknownHostException
            || failure instanceof SSLHandshakeException
            || failure instanceof FileSystemException);
  }
}
