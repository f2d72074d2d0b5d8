package org.longcoref.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Linked;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** A loaded model. Any number of threads may resolve with it at once. */
public final class CorefModel implements AutoCloseable {
  private static final Resolution EMPTY =
      new Resolution(
          List.of(), List.of(), List.of(), Set.of(), new Resolution.Counts(0, 0, 0, 0, 0, 0, 0, 0));

  /** The device waits while a call's last batch is linked and its first is cut. */
  private static final int BATCHES_IN_A_CALL = 8;

  private final Network network;
  private final Finder finder;
  private final int threads;

  private CorefModel(Network network, Finder finder, int threads) {
    this.network = network;
    this.finder = finder;
    this.threads = threads;
  }

  public static CorefModel load(ModelFiles files, Hardware hardware) {
    Network network = Network.load(files, hardware);
    return over(network, network.encoder()::encode, hardware);
  }

  /**
   * A network that is at hand, with each batch's states from {@code encode}. Closing either closes
   * both.
   */
  public static CorefModel over(Network network, Function<Batch, Value> encode, Hardware hardware) {
    return new CorefModel(
        network, new Finder(network, encode, hardware.device()), hardware.threads());
  }

  /** The options for a model, which has the say on recall unless the user does. */
  public static ResolveOptions options(
      ModelFiles files, CacheSpec cache, @Nullable Boolean recall, double candidates, Cast cast) {
    boolean listed = !cast.members().isEmpty();
    if (listed && Boolean.FALSE.equals(recall)) {
      throw new BadInputException(
          "A cast moves mentions, which nothing does without recall. Leave out one of the two.");
    }
    return new ResolveOptions(
        cache, recall != null ? recall : listed || files.config().recall(), candidates, cast);
  }

  /** The same weights, with each caller's work on so many threads. Closing either closes both. */
  public CorefModel withThreads(int count) {
    return new CorefModel(network, finder, count);
  }

  /** About how many words a call needs to keep the device busy. */
  public int batchWords() {
    return BATCHES_IN_A_CALL * finder.batchPieces();
  }

  /** Resolves documents, in batches, and tells {@code wordsDone} the words of each batch. */
  public List<Resolution> resolve(
      List<Document> documents, ResolveOptions options, IntConsumer wordsDone) {
    return compare(documents, null, List.of(options), wordsDone).get(0).resolutions();
  }

  /**
   * Reads documents a little ahead of the network, and hands over each one's result in order, while
   * the network goes on.
   */
  public void resolve(
      Iterator<Document> documents,
      ResolveOptions options,
      IntConsumer wordsDone,
      Consumer<Resolution> results) {
    try (Pass pass = pass(null, List.of(options))) {
      pass.run(documents, wordsDone, resolvers -> results.accept(finish(resolvers, 0)));
    }
  }

  /**
   * Each document as the linker leaves it, from which the passes after it are fitted. One with no
   * words has no entry.
   */
  public Map<Document, Linked> link(List<Document> documents, ResolveOptions options) {
    Map<Document, Linked> linked = new HashMap<>();
    try (Pass pass = pass(null, List.of(options))) {
      pass.run(
          documents.iterator(),
          words -> {},
          resolvers ->
              resolvers.stream()
                  .map(Resolver::linked)
                  .forEach(one -> linked.put(one.links().document(), one)));
    }
    return linked;
  }

  /**
   * Encodes each document once, and links it under each of the options, which must agree on their
   * candidates.
   *
   * @param mentions each document's mentions, or null to find them
   */
  public List<Run> compare(
      List<Document> documents,
      @Nullable List<List<Span>> mentions,
      List<ResolveOptions> options,
      IntConsumer wordsDone) {
    documents.forEach(WordLimit::require);
    List<List<Resolution>> byDocument = new ArrayList<>();
    try (Pass pass = pass(mentions, options)) {
      pass.run(
          documents.iterator(),
          wordsDone,
          resolvers ->
              byDocument.add(
                  IntStream.range(0, options.size())
                      .mapToObj(run -> finish(resolvers, run))
                      .toList()));
      return IntStream.range(0, options.size())
          .mapToObj(
              run ->
                  new Run(
                      byDocument.stream().map(own -> own.get(run)).toList(),
                      pass.linkSeconds(run),
                      pass.multiplyAccumulates(run)))
          .toList();
    }
  }

  @Override
  public void close() {
    network.close();
  }

  private Pass pass(@Nullable List<List<Span>> mentions, List<ResolveOptions> options) {
    Torch.useThreads(threads);
    return new Pass(finder, mentions, options);
  }

  private static Resolution finish(List<Resolver> resolvers, int run) {
    return resolvers.isEmpty()
        ? EMPTY
        : Effort.call(Effort.Stage.LINKING, resolvers.get(run)::finish);
  }
}
