package org.longcoref.model;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.model.Batches.Part;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.torch.Torch;
import org.longcoref.resolve.Lockstep;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Some documents on their way through a model. Each batch is encoded once, and linked once for each
 * set of options.
 */
final class Pass implements AutoCloseable {
  /** A document that is under way, with a resolver for each set of options. */
  private record Reading(MentionReader reader, List<Resolver> resolvers) {}

  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private final Finder finder;
  private final List<Document> documents;
  private final @Nullable List<List<Span>> mentions;
  private final List<ResolveOptions> options;
  private final Consumer<Resolver> atEnd;
  private final boolean withDoubts;
  private final List<Linker> linkers = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private final Map<Integer, Reading> readings = new HashMap<>();

  Pass(
      Finder finder,
      List<Document> documents,
      @Nullable List<List<Span>> mentions,
      List<ResolveOptions> options,
      Consumer<Resolver> atEnd) {
    this.atEnd = atEnd;
    this.finder = finder;
    this.documents = documents;
    this.mentions = mentions;
    this.options = options;
    this.withDoubts = options.stream().allMatch(each -> each.recall() && each.candidates() == 0);
    for (int run = 0; run < options.size(); run++) {
      linkers.add(finder.heads().linker());
      runs.add(new Run(documents.size()));
    }
  }

  List<Run> run(int batchPieces, IntConsumer wordsDone) {
    Batches batches = new Batches(finder.heads(), documents, batchPieces);
    try (Lanes lanes = new Lanes(finder, batches, this::selection)) {
      while (lanes.hasNext()) {
        Lanes.Encoded encoded = lanes.next();
        long began = System.nanoTime();
        try (Heads.Found found = encoded.found()) {
          // Linking is many tiny operators, for which threads would only wait on each other.
          Torch.onOneThread(() -> link(encoded.parts(), found));
        }
        encoded.parts().stream().filter(Part::isLast).forEach(this::finish);
        Effort.charge(Stage.LINKING, System.nanoTime() - began, encoded.share());
        wordsDone.accept(
            encoded.parts().stream().mapToInt(part -> part.segment().words().length()).sum());
      }
    }
    return runs;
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

  private Reading readingOf(Part part) {
    return readings.computeIfAbsent(
        part.document(),
        number -> {
          List<Resolver> resolvers = new ArrayList<>();
          for (int run = 0; run < runs.size(); run++) {
            resolvers.add(
                new Resolver(documents.get(number), options.get(run), linkers.get(run).scorer()));
          }
          return new Reading(new MentionReader(part.wording()), resolvers);
        });
  }

  private void link(List<Part> parts, Heads.Found found) {
    List<List<Mention>> described = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      MentionReader reader = readingOf(parts.get(at)).reader;
      List<Candidate> candidates = found.candidates().get(at);
      described.add(withDoubts ? reader.readWithDoubts(candidates) : reader.read(candidates));
    }
    for (int run = 0; run < runs.size(); run++) {
      List<Lockstep.Turn> turns = new ArrayList<>();
      for (int at = 0; at < parts.size(); at++) {
        turns.add(
            new Lockstep.Turn(readingOf(parts.get(at)).resolvers.get(run), described.get(at)));
      }
      Linker linker = linkers.get(run);
      long began = CLOCK.getCurrentThreadCpuTime();
      linker.link(turns, found);
      runs.get(run).spent(CLOCK.getCurrentThreadCpuTime() - began, linker.multiplyAccumulates());
    }
  }

  private void finish(Part last) {
    readingOf(last).resolvers.forEach(atEnd);
    for (int run = 0; run < runs.size(); run++) {
      runs.get(run).set(last.document(), readingOf(last).resolvers.get(run).finish());
    }
    readings.remove(last.document());
  }
}
