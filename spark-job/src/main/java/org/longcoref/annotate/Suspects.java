package org.longcoref.annotate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.TaskKilledException;
import org.longcoref.corpus.InputRecord;
import org.longcoref.message.Terminal;
import org.longcoref.model.torch.Torch;

/**
 * Finds the documents of a unit that kill their task every time.
 *
 * <p>Those of a batch that failed are tried one by one, with no other task of the JVM in the model,
 * and each after a harmless text that shows the machine to be sound. Only failures in such a trial
 * count against a document.
 */
final class Suspects {
  /** A batch's way through the model. It reports the words that it has done. */
  interface Work {
    void run(IntConsumer wordsDone);
  }

  /** The unit must be begun again, with what has been learned. */
  static final class TryAgain extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** A trial holds up the whole JVM, so the loss of one machine must not cause any. */
  private static final int DEATHS_TO_SUSPECT = 2;

  private static final int FAILURES_TO_BLAME = 2;

  /** A document far smaller than this share of the heap is not what filled it. */
  private static final int HEAP_SHARE_TO_BLAME = 200;

  private static final ReadWriteLock JVM = new ReentrantReadWriteLock(true);

  private final Traces traces;
  private final List<Traces.Death> deaths;
  private final int deathsToBlame;
  private final Runnable harmlessWork;
  private final Set<Long> inFailedBatch = new HashSet<>();
  private final Map<Long, List<Throwable>> failedTrials = new HashMap<>();

  /** Deaths count only if they came at the same word, as those by chance do not. */
  Suspects(Traces traces, int deathsToBlame, Runnable harmlessWork) throws IOException {
    this.traces = traces;
    this.deaths = traces.deaths();
    this.deathsToBlame = deathsToBlame;
    this.harmlessWork = harmlessWork;
  }

  /** Such a document must be a batch of its own. */
  boolean includes(InputRecord record) {
    return inFailedBatch.contains(record.order()) || deathsAt(record).count() >= DEATHS_TO_SUSPECT;
  }

  /** The record, rejected if it is to blame. */
  InputRecord judge(InputRecord record) {
    List<Throwable> failures = failedTrials.getOrDefault(record.order(), List.of());
    if (failures.size() >= FAILURES_TO_BLAME) {
      Throwable last = failures.get(failures.size() - 1);
      return isOutOfMemory(last)
          ? record.rejected(
              "out_of_memory",
              "It does not fit in Java's heap. Split it, or annotate it with more memory.")
          : record.rejected("crashed", "It failed every time, also by itself: " + lastLine(last));
    }
    Map<Long, Long> byWord =
        deathsAt(record)
            .filter(death -> death.words() != Traces.SHARED)
            .collect(Collectors.groupingBy(Traces.Death::words, Collectors.counting()));
    return byWord.values().stream().anyMatch(count -> count >= deathsToBlame)
        ? record.rejected(
            "crashed",
            "Its process died every time at the same place, perhaps for lack of memory. Split it, or annotate it with more.")
        : record;
  }

  void watch(List<InputRecord> batch, Work work) throws IOException, InterruptedException {
    InputRecord first = batch.get(0);
    boolean trial = includes(first);
    Lock lock = trial ? JVM.writeLock() : JVM.readLock();
    lock.lockInterruptibly();
    try {
      if (trial) {
        harmlessWork.run();
      }
      traces.leave(first.order(), batch.get(batch.size() - 1).order(), trial ? 0 : Traces.SHARED);
      try {
        work.run(trial ? tracing(first) : words -> {});
      } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
        if (isOfTheSurroundings(e) || (trial && isOutOfMemory(e) && !isLarge(first))) {
          throw e;
        }
        batch.forEach(record -> inFailedBatch.add(record.order()));
        if (trial) {
          // The machine may have broken since it was last tried.
          traces.erase();
          harmlessWork.run();
          failedTrials.computeIfAbsent(first.order(), order -> new ArrayList<>()).add(e);
        }
        throw new TryAgain();
      }
    } finally {
      lock.unlock();
      traces.erase();
    }
  }

  private IntConsumer tracing(InputRecord record) {
    AtomicLong done = new AtomicLong();
    return words -> {
      try {
        traces.leave(record.order(), record.order(), done.addAndGet(words));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private Stream<Traces.Death> deathsAt(InputRecord record) {
    return deaths.stream().filter(death -> death.covers(record.order()));
  }

  private static boolean isOfTheSurroundings(Throwable failure) {
    return ShutdownHookManager.get().isShutdownInProgress()
        || ExceptionUtils.getThrowableList(failure).stream()
            .anyMatch(
                cause ->
                    cause instanceof IOException
                        || cause instanceof InterruptedException
                        || cause instanceof TaskKilledException)
        || (failure instanceof RuntimeException runtime && Torch.isOutOfDeviceMemory(runtime));
  }

  private static boolean isOutOfMemory(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0;
  }

  private static boolean isLarge(InputRecord record) {
    return record.text().length() > Runtime.getRuntime().maxMemory() / HEAP_SHARE_TO_BLAME;
  }

  /** PyTorch puts its trace before the cause. */
  private static String lastLine(Throwable failure) {
    String message = ExceptionUtils.getRootCauseMessage(failure).strip();
    return Terminal.shortened(message.substring(message.lastIndexOf('\n') + 1), 200);
  }
}
