package org.longcoref.model;

import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.torch.Torch;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** A loaded model. Any number of threads may resolve with it at once. */
public final class CorefModel implements AutoCloseable {
  /** The longest document that is taken: about fifteen times Middlemarch. */
  public static final int MAX_WORDS = 5_000_000;

  private final Network network;
  private final Hardware hardware;
  private final int threads;

  private CorefModel(Network network, Hardware hardware, int threads) {
    this.network = network;
    this.hardware = hardware;
    this.threads = threads;
  }

  public static CorefModel load(ModelFiles files, Hardware hardware) {
    return new CorefModel(Network.load(files, hardware), hardware, hardware.threads());
  }

  /** The same weights, with each caller's work on so many threads. Closing either closes both. */
  public CorefModel withThreads(int count) {
    return new CorefModel(network, hardware, count);
  }

  public Hardware hardware() {
    return hardware;
  }

  /** About how many words a call needs to keep the device busy. */
  public int batchWords() {
    return Math.max(network.fullBatch(), 1 << 15);
  }

  /** Resolves documents, in batches, and tells {@code wordsDone} the words of each batch. */
  public List<Resolution> resolve(
      List<Document> documents, ResolveOptions options, IntConsumer wordsDone) {
    return compare(documents, null, List.of(options), wordsDone).get(0).resolutions();
  }

  /**
   * Encodes each document once, and links it under each of the options.
   *
   * @param mentions each document's mentions, or null to find them
   */
  public List<Run> compare(
      List<Document> documents,
      @Nullable List<List<Span>> mentions,
      List<ResolveOptions> options,
      IntConsumer wordsDone) {
    Torch.useThreads(threads);
    return network.resolve(documents, mentions, options, wordsDone);
  }

  @Override
  public void close() {
    network.close();
  }
}
