package org.longcoref.model;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.torch.Value;

/** Takes batches through a network as far as their mentions, at a size that its device can hold. */
final class Finder {
  /** A CPU gains nothing from more than one long segment at a time. */
  private static final int CPU_BATCH_PIECES = 4096;

  /** On a GPU the batch is also how many documents are linked in step. */
  static final int GPU_BATCH_PIECES = 1 << 19;

  record Timed(
      Heads.Found found, long encodingNanos, long findingNanos, long multiplyAccumulates) {}

  private final Network network;
  private final Function<Batch, Value> encode;
  private final boolean onGpu;
  private final AtomicInteger batchPieces;
  private final Semaphore encoding;

  Finder(Network network, Function<Batch, Value> encode, Device device) {
    this.network = network;
    this.encode = encode;
    this.onGpu = device == Device.GPU;
    this.batchPieces = new AtomicInteger(fullBatch());
    // One batch fills a GPU, so a second at the same time would only take memory.
    this.encoding = new Semaphore(onGpu ? 1 : Integer.MAX_VALUE, true);
  }

  Heads heads() {
    return network.heads();
  }

  int fullBatch() {
    return onGpu ? GPU_BATCH_PIECES : CPU_BATCH_PIECES;
  }

  /** Whether two batches may be encoded at once. */
  boolean hasRoomForTwo() {
    return !onGpu;
  }

  /**
   * If the device runs out of memory, batches are halved from then on and the work is done again.
   */
  <T> T withBatchesThatFit(IntFunction<T> work) {
    while (true) {
      int pieces = batchPieces.get();
      try {
        return work.apply(pieces);
      } catch (RuntimeException e) {
        if (!Torch.isOutOfDeviceMemory(e) || pieces == 1) {
          throw e;
        }
        batchPieces.compareAndSet(pieces, pieces / 2);
      }
    }
  }

  Timed find(Batch batch, Heads.Selection selection) {
    encoding.acquireUninterruptibly();
    long began = System.nanoTime();
    try (Value states = encode.apply(batch)) {
      long encoded = System.nanoTime();
      Heads.Found found = network.heads().find(batch, states, selection);
      return new Timed(
          found,
          encoded - began,
          System.nanoTime() - encoded,
          network.encoder().multiplyAccumulates(batch));
    } finally {
      encoding.release();
    }
  }
}
