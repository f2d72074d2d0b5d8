package org.longcoref.model;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Torch;

/**
 * Keeps the network up to two batches ahead of its caller, and hands them over in order.
 *
 * <p>On a CPU each of two lanes has half of the caller's threads, and rests while its batch is
 * linked, so the threads at work are never too many. On a GPU both go on meanwhile.
 */
final class Lanes implements Iterator<Finder.Encoded>, AutoCloseable {
  private record Begun(CompletableFuture<List<Finder.Encoded>> result, int threads) {}

  private final Finder finder;
  private final Batches batches;
  private final Function<List<Batches.Part>, Heads.Selection> selection;
  private final int threads = Torch.threads();
  private final ExecutorService lanes = Executors.newFixedThreadPool(2);
  private final Deque<Begun> begun = new ArrayDeque<>();
  private final Deque<Finder.Encoded> ready = new ArrayDeque<>();
  private List<Batches.Part> waiting = List.of();
  private boolean secondLaneIsNext;
  private double share;

  Lanes(Finder finder, Batches batches, Function<List<Batches.Part>, Heads.Selection> selection) {
    this.finder = finder;
    this.batches = batches;
    this.selection = selection;
  }

  @Override
  public boolean hasNext() {
    return !ready.isEmpty() || !begun.isEmpty() || !waiting.isEmpty() || batches.hasNext();
  }

  @Override
  public Finder.Encoded next() {
    if (ready.isEmpty()) {
      fill();
      Begun oldest = begun.removeFirst();
      ready.addAll(resultOf(oldest));
      share = (double) oldest.threads / threads;
      if (finder.isOnGpu()) {
        fill();
      }
    }
    Finder.Encoded encoded = ready.removeFirst();
    Effort.charge(Stage.ENCODING, encoded.encodingNanos(), share);
    Effort.charge(Stage.FINDING, encoded.findingNanos(), share);
    Effort.count(encoded.traffic(), encoded.multiplyAccumulates());
    return encoded;
  }

  /** Of the caller's threads, those that the latest batch's lane has. */
  double share() {
    return share;
  }

  /**
   * Waits for what is under way, since native work cannot be stopped and its result must be freed.
   */
  @Override
  public void close() {
    begun.forEach(unwanted -> ready.addAll(unwanted.result.exceptionally(e -> List.of()).join()));
    ready.forEach(unwanted -> unwanted.found().close());
    lanes.shutdown();
  }

  private static List<Finder.Encoded> resultOf(Begun begun) {
    try {
      return begun.result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void fill() {
    while (begun.size() < 2 && (!waiting.isEmpty() || batches.hasNext())) {
      if (waiting.isEmpty()) {
        waiting = batches.next();
      }
      if (finder.isOnGpu()) {
        begin(threads, lanes);
      } else if (threads > 1 && (secondLaneIsNext || batches.hasNext())) {
        begin((threads + (secondLaneIsNext ? 0 : 1)) / 2, lanes);
        secondLaneIsNext = !secondLaneIsNext;
      } else {
        if (begun.isEmpty()) {
          begin(threads, Runnable::run);
        }
        return;
      }
    }
  }

  private void begin(int laneThreads, Executor lane) {
    List<Batches.Part> parts = waiting;
    begun.add(
        new Begun(
            CompletableFuture.supplyAsync(
                () -> {
                  Torch.useThreads(laneThreads);
                  return finder.find(parts, selection);
                },
                lane),
            laneThreads));
    waiting = List.of();
  }
}
