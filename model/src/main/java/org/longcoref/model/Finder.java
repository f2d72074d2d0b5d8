package org.longcoref.model;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.torch.Value;

/** Takes batches through a network as far as their mentions, at a size that its device can hold. */
final class Finder {
  /** A CPU gains nothing from more than one long segment at a time. */
  private static final int CPU_BATCH_PIECES = 4096;

  /** Enough rows for any GPU's matrix products. What comes back takes about 100 MB of heap. */
  static final int GPU_BATCH_PIECES = 1 << 16;

  /** A batch's mentions, and what they cost. */
  record Encoded(
      List<Batches.Part> parts,
      Heads.Found found,
      long encodingNanos,
      long findingNanos,
      Effort.Traffic traffic,
      long multiplyAccumulates) {}

  private final Network network;
  private final Function<Batch, Value> encode;
  private final boolean onGpu;
  private final AtomicInteger batchPieces;
  private final Semaphore encoding;

  Finder(Network network, Function<Batch, Value> encode, Device device) {
    this.network = network;
    this.encode = encode;
    this.onGpu = device == Device.GPU;
    this.batchPieces = new AtomicInteger(onGpu ? GPU_BATCH_PIECES : CPU_BATCH_PIECES);
    // One batch fills a GPU. A second keeps it busy while the first is copied back, and a third
    // would only take memory.
    this.encoding = new Semaphore(onGpu ? 2 : Integer.MAX_VALUE, true);
  }

  Heads heads() {
    return network.heads();
  }

  int batchPieces() {
    return batchPieces.get();
  }

  boolean isOnGpu() {
    return onGpu;
  }

  /** One batch; or, if the device runs out of memory, smaller ones, as all will be from then on. */
  List<Encoded> find(
      List<Batches.Part> parts, Function<List<Batches.Part>, Heads.Selection> selection) {
    Batch batch = new Batch(parts.stream().map(Batches.Part::segment).toList());
    try {
      return List.of(find(parts, batch, selection.apply(parts)));
    } catch (RuntimeException e) {
      if (!Torch.isOutOfDeviceMemory(e) || parts.size() == 1) {
        throw e;
      }
      batchPieces.accumulateAndGet(batch.pieceCount() / 2, Math::min);
    }
    List<Encoded> halves = new ArrayList<>(find(parts.subList(0, parts.size() / 2), selection));
    try {
      halves.addAll(find(parts.subList(parts.size() / 2, parts.size()), selection));
      return halves;
    } catch (RuntimeException e) {
      halves.forEach(half -> half.found.close());
      throw e;
    }
  }

  private Encoded find(List<Batches.Part> parts, Batch batch, Heads.Selection selection) {
    encoding.acquireUninterruptibly();
    long calls = Script.callsByThisThread();
    long began = System.nanoTime();
    try (Value states = encode.apply(batch)) {
      long encoded = System.nanoTime();
      Heads.Found found = network.heads().find(batch, states, selection);
      Effort.Traffic traffic =
          new Effort.Traffic(
              Script.callsByThisThread() - calls,
              batch.pieceCount(),
              Math.max(batch.pieceCount(), batchPieces()));
      return new Encoded(
          parts,
          found,
          encoded - began,
          System.nanoTime() - encoded,
          traffic,
          network.encoder().multiplyAccumulates(batch));
    } finally {
      encoding.release();
    }
  }
}
