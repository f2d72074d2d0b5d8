package org.longcoref.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.torch.Torch;
import org.longcoref.resolve.Lockstep;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Some documents on their way through a model. Each batch takes the next segment of as many as fit;
 * it is encoded once, and linked once for each set of options.
 */
final class Pass implements AutoCloseable {
  /** A document, and how far it has been read. */
  private final class Reading {
    final Iterator<Segment> segments;
    final MentionReader reader;
    final List<Resolver> resolvers = new ArrayList<>();
    final int number;
    Segment segment;

    Reading(int number, Wording wording) {
      this.number = number;
      this.segments = network.heads().segments(wording);
      this.reader = new MentionReader(wording);
      this.segment = Effort.call(Stage.SPLITTING, segments::next);
      for (int run = 0; run < options.size(); run++) {
        resolvers.add(new Resolver(wording.document(), options.get(run), linkers.get(run)));
      }
    }
  }

  private final Network network;
  private final List<Document> documents;
  private final @Nullable List<List<Span>> mentions;
  private final List<ResolveOptions> options;
  private final List<Linker> linkers = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private final Deque<Reading> begun = new ArrayDeque<>();
  private int nextDocument;

  Pass(
      Network network,
      List<Document> documents,
      @Nullable List<List<Span>> mentions,
      List<ResolveOptions> options) {
    this.network = network;
    this.documents = documents;
    this.mentions = mentions;
    this.options = options;
    for (int run = 0; run < options.size(); run++) {
      linkers.add(network.heads().linker());
      runs.add(new Run(documents.size()));
    }
  }

  List<Run> run(int batchPieces, IntConsumer wordsDone) {
    while (!begun.isEmpty() || begin()) {
      List<Reading> readings = take(batchPieces);
      Batch batch = new Batch(readings.stream().map(reading -> reading.segment).toList());
      try (Heads.Found found = network.find(batch, selection(readings))) {
        // Linking is many tiny operators. Threads would wait on each other, on a busy machine for
        // long.
        Effort.run(Stage.LINKING, () -> Torch.onOneThread(() -> link(readings, found)));
      }
      readings.forEach(this::advance);
      wordsDone.accept(batch.wordCount());
    }
    return runs;
  }

  @Override
  public void close() {
    linkers.forEach(Linker::close);
  }

  /** Documents that are under way come first, so few are open at once. */
  private List<Reading> take(int batchPieces) {
    List<Reading> readings = new ArrayList<>();
    int pieces = 0;
    while (!begun.isEmpty() || begin()) {
      pieces += begun.getFirst().segment.pieces().length;
      if (pieces > batchPieces && !readings.isEmpty()) {
        break;
      }
      readings.add(begun.removeFirst());
    }
    return readings;
  }

  /** Opens the next document that has words, if there is one. */
  private boolean begin() {
    while (nextDocument < documents.size()) {
      int number = nextDocument++;
      if (documents.get(number).wordCount() > 0) {
        Wording wording =
            Effort.call(Stage.SPLITTING, () -> network.heads().wording(documents.get(number)));
        return begun.add(new Reading(number, wording));
      }
    }
    return false;
  }

  private Heads.Selection selection(List<Reading> readings) {
    List<List<Span>> given = mentions;
    if (given == null) {
      return new Heads.Best(options.get(0).candidates());
    }
    return new Heads.Given(
        readings.stream()
            .map(
                reading ->
                    given.get(reading.number).stream()
                        .filter(reading.segment.words()::contains)
                        .toList())
            .toList());
  }

  private void link(List<Reading> readings, Heads.Found found) {
    List<List<Mention>> described = new ArrayList<>();
    for (int at = 0; at < readings.size(); at++) {
      described.add(readings.get(at).reader.read(found.candidates().get(at)));
    }
    for (int run = 0; run < runs.size(); run++) {
      List<Lockstep.Turn> turns = new ArrayList<>();
      for (int at = 0; at < readings.size(); at++) {
        turns.add(new Lockstep.Turn(readings.get(at).resolvers.get(run), described.get(at)));
      }
      long began = System.nanoTime();
      linkers.get(run).link(turns, found.table());
      runs.get(run).spent(System.nanoTime() - began, linkers.get(run).multiplyAccumulates());
    }
  }

  private void advance(Reading reading) {
    if (reading.segments.hasNext()) {
      reading.segment = Effort.call(Stage.SPLITTING, reading.segments::next);
      begun.addFirst(reading);
      return;
    }
    for (int run = 0; run < runs.size(); run++) {
      runs.get(run)
          .set(reading.number, Effort.call(Stage.LINKING, reading.resolvers.get(run)::finish));
    }
  }
}
