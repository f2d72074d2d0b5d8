package org.longcoref.annotate;

import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.MentionReader;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Network;
import org.longcoref.model.Precision;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.run.AttemptFiles;
import org.longcoref.tables.CacheStatsRows;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.DocumentRows;
import org.longcoref.tables.Table;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Splitter;

/** Times each stage that runs in Java, alone and on one thread, for scripts/benchmark-stages. */
final class StageBenchmark {
  private static final int ROUNDS = 12;
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private StageBenchmark() {}

  /** Takes a book, a model and a folder to write in. */
  public static void main(String[] arguments) throws Exception {
    String text = Files.readString(Path.of(arguments[0]));
    Document book = Splitter.split("book", text);
    Hardware cpu = Hardware.choose(new HardwareRequest(Device.CPU, 0, Precision.AUTO, 1));
    PrintWriter messages = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    try (Network network = Network.load(ModelLocator.locate(arguments[1], messages), cpu)) {
      Heads heads = network.heads();
      List<Heads.Found> found =
          segments(heads, book).stream().map(segment -> find(network, segment)).toList();
      Resolution resolution = link(heads, book, found).finish();
      double linking = secondsPerWord(book, () -> link(heads, book, found));
      double together =
          report("Words and sentences", secondsPerWord(book, () -> Splitter.split("book", text)))
              + report("Pieces and segments", secondsPerWord(book, () -> segments(heads, book)))
              + report("Linking", linking)
              + report(
                  "Cast, speakers, confidence",
                  secondsPerWord(book, () -> link(heads, book, found).finish()) - linking)
              + report(
                  "Rows and Parquet",
                  secondsPerWord(book, () -> write(book, resolution, arguments[2])));
      report("Together", together);
    }
  }

  /** The best round counts, since the first ones wait for the compiler. */
  private static double secondsPerWord(Document book, Callable<?> work) throws Exception {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long began = CLOCK.getCurrentThreadCpuTime();
      work.call();
      best = Math.min(best, CLOCK.getCurrentThreadCpuTime() - began);
    }
    return best / 1e9 / book.wordCount();
  }

  private static double report(String stage, double secondsPerWord) {
    System.out.printf(Locale.ROOT, "%-28s %,10.0f words a second%n", stage, 1 / secondsPerWord);
    return secondsPerWord;
  }

  private static List<Segment> segments(Heads heads, Document book) {
    List<Segment> segments = new ArrayList<>();
    heads.segments(heads.wording(book)).forEachRemaining(segments::add);
    return segments;
  }

  private static Heads.Found find(Network network, Segment segment) {
    Batch batch = new Batch(List.of(segment));
    try (Value states = network.encoder().encode(batch)) {
      return network.heads().find(batch, states, new Heads.Best(0, true));
    }
  }

  private static Resolver link(Heads heads, Document book, List<Heads.Found> batches) {
    MentionReader reader = new MentionReader(heads.wording(book));
    Linker linker = heads.linker();
    Resolver resolver = new Resolver(book, new ResolveOptions(CacheSpec.DEFAULT, true, 0), linker);
    for (Heads.Found found : batches) {
      linker.turnTo(found);
      resolver.link(reader.readWithDoubts(found.candidates().get(0)));
    }
    return resolver;
  }

  private static Map<Table, Long> write(Document book, Resolution resolution, String folder)
      throws Exception {
    AttemptFiles files =
        new AttemptFiles(
            FileSystem.getLocal(new Configuration()), new org.apache.hadoop.fs.Path(folder));
    files.write(Table.DOCUMENTS, DocumentRows.toRow(book, "corpus", 0));
    files.write(
        Table.CACHE_STATS,
        CacheStatsRows.toRow(
            new LabelledDocument(book, List.of()),
            new CacheStatsRows.Provenance(null, Map.of()),
            CacheSpec.DEFAULT,
            resolution));
    for (Resolution.Cluster cluster : resolution.clusters()) {
      files.write(Table.CLUSTERS, ClusterRows.toRow(book, cluster));
    }
    return files.finish();
  }
}
