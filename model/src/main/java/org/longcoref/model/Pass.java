package org.longcoref.model;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.model.Batches.Part;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Torch;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Some documents on their way through a model. Each batch is encoded once, and linked once for each
 * set of options.
 */
final class Pass implements AutoCloseable {
  /**
   * Told of each document, in order, with a resolver for each set of options; none if it has no
   * words.
   */
  interface Listener {
    void linked(List<Resolver> resolvers);
  }

  /** The document that is under way. */
  private record Reading(MentionReader reader, List<Resolver> resolvers) {}

  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private final Finder finder;
  private final @Nullable List<List<Span>> mentions;
  private final List<ResolveOptions> options;
  private final boolean withDoubts;
  private final List<Linker> linkers = new ArrayList<>();
  private final long[] linkNanos;
  private @Nullable Reading reading;
  private int documentsTold;

  /**
   * @param mentions each document's, or null to find them
   */
  Pass(Finder finder, @Nullable List<List<Span>> mentions, List<ResolveOptions> options) {
    this.finder = finder;
    this.mentions = mentions;
    this.options = options;
    this.withDoubts = options.stream().allMatch(each -> each.recall() && each.candidates() == 0);
    this.linkNanos = new long[options.size()];
    options.forEach(each -> linkers.add(finder.heads().linker()));
  }

  void run(Iterator<Document> documents, IntConsumer wordsDone, Listener listener) {
    Batches batches = new Batches(finder.heads(), documents, finder::batchPieces);
    try (Lanes lanes = new Lanes(finder, batches, this::selection)) {
      while (lanes.hasNext()) {
        Finder.Encoded encoded = lanes.next();
        try (Heads.Found found = encoded.found()) {
          linkers.forEach(linker -> linker.turnTo(found));
          // A linker on the device runs many tiny operators, for which threads would only wait on
          // each other.
          Torch.onOneThread(() -> link(encoded.parts(), found, lanes.share(), listener));
        }
        wordsDone.accept(
            encoded.parts().stream().mapToInt(part -> part.segment().words().length()).sum());
      }
    }
    tellOfEmptyBefore(batches.documentsRead(), listener);
  }

  /** Of processor time, which other work on the machine hardly changes. */
  double linkSeconds(int run) {
    return linkNanos[run] / 1e9;
  }

  long multiplyAccumulates(int run) {
    return linkers.get(run).multiplyAccumulates();
  }

  @Override
  public void close() {
    linkers.forEach(Linker::close);
  }

  private Heads.Selection selection(List<Part> parts) {
    List<List<Span>> given = mentions;
    if (given == null) {
      return new Heads.Best(options.get(0).candidates(), withDoubts);
    }
    return new Heads.Given(
        parts.stream()
            .map(
                part ->
                    given.get(part.document()).stream()
                        .filter(part.segment().words()::contains)
                        .toList())
            .toList());
  }

  private void link(List<Part> parts, Heads.Found found, double share, Listener listener) {
    for (int at = 0; at < parts.size(); at++) {
      Part part = parts.get(at);
      long began = System.nanoTime();
      long calls = Script.callsByThisThread();
      Reading current = reading != null ? reading : begin(part);
      link(current, found.candidates().get(at));
      reading = part.isLast() ? null : current;
      Effort.charge(Stage.LINKING, System.nanoTime() - began, share);
      Effort.count(new Effort.Traffic(Script.callsByThisThread() - calls, 0, 0), 0);
      if (part.isLast()) {
        tellOfEmptyBefore(part.document(), listener);
        listener.linked(current.resolvers);
        documentsTold++;
      }
    }
  }

  private Reading begin(Part first) {
    return new Reading(
        new MentionReader(first.wording()),
        IntStream.range(0, options.size())
            .mapToObj(
                run -> new Resolver(first.wording().document(), options.get(run), linkers.get(run)))
            .toList());
  }

  private void link(Reading current, List<Candidate> candidates) {
    List<Mention> described =
        withDoubts ? current.reader.readWithDoubts(candidates) : current.reader.read(candidates);
    for (int run = 0; run < options.size(); run++) {
      long began = CLOCK.getCurrentThreadCpuTime();
      current.resolvers.get(run).link(described);
      linkNanos[run] += CLOCK.getCurrentThreadCpuTime() - began;
    }
  }

  private void tellOfEmptyBefore(int document, Listener listener) {
    for (; documentsTold < document; documentsTold++) {
      listener.linked(List.of());
    }
  }
}
