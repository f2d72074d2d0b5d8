package org.longcoref.annotate;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.longcoref.cache.CacheSpec;
import org.longcoref.gold.GoldFiles;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Network;
import org.longcoref.model.Precision;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.heads.Heads;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer;
import org.longcoref.resolve.LinkScorer.Question;
import org.longcoref.resolve.PairFeatures;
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
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/** Times each stage that runs in Java, alone and on one thread, for scripts/benchmark-stages. */
final class StageBenchmark {
  private static final int ROUNDS = 8;

  private StageBenchmark() {}

  /** Takes a book, a labelled corpus and a folder to write in. */
  public static void main(String[] arguments) throws Exception {
    String text = Files.readString(Path.of(arguments[0]));
    Document book = Splitter.split("book", text);
    List<LabelledDocument> corpus = GoldFiles.read(List.of(Path.of(arguments[1])));
    int words = corpus.stream().mapToInt(labelled -> labelled.document().wordCount()).sum();
    List<Resolution> resolutions = link(corpus);
    Hardware cpu = Hardware.choose(new HardwareRequest(Device.CPU, 0, Precision.FP32, 1));
    PrintWriter messages = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    try (Network network = Network.load(ModelLocator.locate(ModelLocator.DEFAULT, messages), cpu)) {
      Heads heads = network.heads();
      double secondsPerWord =
          time("Words and sentences", book.wordCount(), () -> Splitter.split("book", text))
              + time("Pieces and segments", book.wordCount(), () -> segments(heads, book))
              + time("Features, rules and caches", words, () -> link(corpus))
              + time("Rows and Parquet", words, () -> write(corpus, resolutions, arguments[2]));
      report("Together", secondsPerWord);
    }
  }

  /** The best round counts, since the first ones wait for the compiler. */
  private static double time(String stage, int words, Callable<?> work) throws Exception {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long began = System.nanoTime();
      work.call();
      best = Math.min(best, System.nanoTime() - began);
    }
    report(stage, best / 1e9 / words);
    return best / 1e9 / words;
  }

  private static void report(String stage, double secondsPerWord) {
    System.out.printf(Locale.ROOT, "%-28s %,10.0f words a second%n", stage, 1 / secondsPerWord);
  }

  private static List<?> segments(Heads heads, Document book) {
    List<Object> segments = new ArrayList<>();
    heads.segments(heads.wording(book)).forEachRemaining(segments::add);
    return segments;
  }

  private static List<Resolution> link(List<LabelledDocument> corpus) {
    List<Resolution> resolutions = new ArrayList<>();
    for (LabelledDocument labelled : corpus) {
      Map<Span, Integer> labels = new HashMap<>();
      for (int label = 0; label < labelled.entities().size(); label++) {
        for (Span span : labelled.entities().get(label).mentions()) {
          labels.put(span, label);
        }
      }
      List<Candidate> candidates =
          labels.keySet().stream()
              .sorted(Span.OUTER_FIRST)
              .map(span -> new Candidate(span, 1, labels.get(span), null))
              .toList();
      MentionReader reader =
          new MentionReader(new Wording(labelled.document(), Wording.Style.PLAIN));
      Oracle oracle = new Oracle();
      Resolver resolver =
          new Resolver(labelled.document(), new ResolveOptions(CacheSpec.DEFAULT, true, 0), oracle);
      resolver.link(reader.readWithDoubts(candidates));
      resolutions.add(resolver.finish());
    }
    return resolutions;
  }

  private static Map<Table, Long> write(
      List<LabelledDocument> corpus, List<Resolution> resolutions, String folder) throws Exception {
    AttemptFiles files =
        new AttemptFiles(
            FileSystem.getLocal(new Configuration()), new org.apache.hadoop.fs.Path(folder));
    for (int at = 0; at < corpus.size(); at++) {
      Document document = corpus.get(at).document();
      files.write(Table.DOCUMENTS, DocumentRows.toRow(document, "corpus", at));
      files.write(
          Table.CACHE_STATS,
          CacheStatsRows.toRow(
              new LabelledDocument(document, List.of()),
              new CacheStatsRows.Provenance(null, Map.of()),
              CacheSpec.DEFAULT,
              resolutions.get(at)));
      for (Resolution.Cluster cluster : resolutions.get(at).clusters()) {
        files.write(Table.CLUSTERS, ClusterRows.toRow(document, cluster));
      }
    }
    return files.finish();
  }

  /** Writes the features that the network would read, and answers by the label in each row. */
  private static final class Oracle implements LinkScorer {
    private final PairFeatures features = new PairFeatures(PairFeatures.COUNT);

    @Override
    public float[] score(Question question) {
      Mention mention = question.mention();
      List<Entity> entities = question.entities();
      int[] described = new int[PairFeatures.COUNT * entities.size()];
      float[] scores = new float[entities.size()];
      for (int at = 0; at < scores.length; at++) {
        features.write(mention, entities.get(at), described, PairFeatures.COUNT * at);
        scores[at] =
            entities.get(at).last().candidate().row() == mention.candidate().row() ? 9 : -9;
      }
      return scores;
    }

    @Override
    public void update(Entity entity, Mention mention) {}

    @Override
    public void release(Entity entity) {}
  }
}
