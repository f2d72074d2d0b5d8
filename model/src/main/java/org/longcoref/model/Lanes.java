package org.longcoref.model;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.longcoref.model.Batches.Part;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Torch;

/**
 * Encodes batches in two lanes, each with half of the caller's threads, and hands them over in
 * order. A lane rests while its batch is linked, so the threads at work are never too many, and
 * linking, which needs only one, does not hold up the other lane.
 */
final class Lanes implements Iterator<Lanes.Encoded>, AutoCloseable {
  /** A batch's mentions, and the share of the threads that its lane has. */
  record Encoded(List<Part> parts, Heads.Found found, double share) {}

  private record Begun(List<Part> parts, CompletableFuture<Finder.Timed> result, int threads) {}

  private final Finder finder;
  private final Batches batches;
  private final Function<List<Part>, Heads.Selection> selection;
  private final int threads = Torch.threads();
  private final ExecutorService lanes = Executors.newFixedThreadPool(2);
  private final Deque<Begun> begun = new ArrayDeque<>();
  private List<Part> waiting = List.of();
  private boolean secondLaneIsNext;

  Lanes(Finder finder, Batches batches, Function<List<Part>, Heads.Selection> selection) {
    this.finder = finder;
    this.batches = batches;
    this.selection = selection;
  }

  @Override
  public boolean hasNext() {
    return !begun.isEmpty() || !waiting.isEmpty() || batches.hasNext();
  }

  @Override
  public Encoded next() {
    fill();
    Begun oldest = begun.removeFirst();
    Finder.Timed timed;
    try {
      timed = oldest.result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    double share = (double) oldest.threads / threads;
    Effort.charge(Stage.ENCODING, timed.encodingNanos(), share);
    Effort.charge(Stage.FINDING, timed.findingNanos(), share);
    Effort.encoded(timed.multiplyAccumulates());
    return new Encoded(oldest.parts, timed.found(), share);
  }

  /**
   * Waits for what is under way, since native work cannot be stopped and its result must be freed.
   */
  @Override
  public void close() {
    for (Begun unwanted : begun) {
      unwanted.result.thenAccept(timed -> timed.found().close()).exceptionally(e -> null).join();
    }
    lanes.shutdown();
  }

  private void fill() {
    while (begun.size() < 2 && (!waiting.isEmpty() || batches.hasNext())) {
      if (waiting.isEmpty()) {
        waiting = batches.next();
      }
      boolean paired =
          threads > 1 && finder.hasRoomForTwo() && (secondLaneIsNext || batches.hasNext());
      if (!paired && !begun.isEmpty()) {
        return;
      }
      begin(paired ? (threads + (secondLaneIsNext ? 0 : 1)) / 2 : threads);
      if (!paired) {
        return;
      }
      secondLaneIsNext = !secondLaneIsNext;
    }
  }

  private void begin(int laneThreads) {
    Batch batch = new Batch(waiting.stream().map(Part::segment).toList());
    Heads.Selection spans = selection.apply(waiting);
    CompletableFuture<Finder.Timed> result =
        CompletableFuture.supplyAsync(
            () -> {
              Torch.useThreads(laneThreads);
              return finder.find(batch, spans);
            },
            laneThreads == threads ? Runnable::run : lanes);
    begun.add(new Begun(waiting, result, laneThreads));
    waiting = List.of();
  }
}
