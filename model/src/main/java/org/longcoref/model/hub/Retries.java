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
import java.util.Optional;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.longcoref.message.Durations;

/** Repeats a request while its failures may pass, with pauses that double. */
record Retries(Duration firstPause, PrintWriter messages) {
  static final int ATTEMPTS = 4;

  /**
   * The hub counts requests in windows of five minutes. Whoever asks for far longer is not waited
   * for.
   */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

  /** Gives up after several failures in a row that got no further, by {@code progress}. */
  <T> T run(String what, LongSupplier progress, CheckedSupplier<T> attempt) throws IOException {
    while (true) {
      long before = progress.getAsLong();
      RetryPolicy<T> policy =
          RetryPolicy.<T>builder()
              .handleIf(failure -> mayPass(failure) && progress.getAsLong() <= before)
              .withMaxAttempts(ATTEMPTS)
              .withDelayFn(
                  tried ->
                      pauseAskedIn(tried.getLastException())
                          .orElse(Duration.ZERO)
                          .plus(firstPause.multipliedBy(1L << (tried.getAttemptCount() - 1))))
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
    String wait =
        pauseAskedIn(failure)
            .map(pause -> " in " + Durations.of(pause.toMillis() / 1e3) + ", as the hub asks")
            .orElse("");
    boolean limited = failure instanceof HubHttp.Refusal refusal && refusal.status == 429;
    messages.println(
        "Trying "
            + what
            + " again"
            + wait
            + " ("
            + failure.getMessage()
            + ")."
            + (limited ? " Its limit is higher with HF_TOKEN." : ""));
  }

  private static Optional<Duration> pauseAskedIn(@Nullable Throwable failure) {
    return failure instanceof HubHttp.Refusal refusal
        ? Optional.ofNullable(refusal.pause)
        : Optional.empty();
  }

  private static boolean mayPass(@Nullable Throwable failure) {
    if (failure instanceof HubHttp.Refusal refusal) {
      return refusal.mayPass()
          && (refusal.pause == null || refusal.pause.compareTo(LONGEST_PAUSE) <= 0);
    }
    return failure instanceof IOException
        && !(failure instanceof UnknownHostException
            || failure instanceof SSLHandshakeException
            || failure instanceof FileSystemException);
  }
}
