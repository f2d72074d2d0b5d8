package org.longcoref.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.cache.CacheSpec;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class CorefModelTest {
  private static final ResolveOptions SMALL =
      new ResolveOptions(CacheSpec.parse("dual:2+2"), true, 0);
  private static final List<String> WORDS =
      List.of("Ann Tom Mr. Hale she he I you the boy saw her his house , . . “ ” said".split(" "));
  private static final List<Document> DOCUMENTS =
      IntStream.of(900, 0, 1, 40, 5, 300, 700, 60, 61, 120)
          .mapToObj(CorefModelTest::babble)
          .toList();

  private static final Hardware AS_ON_A_GPU =
      new Hardware(Device.GPU, 0, Precision.FP32, 1, "the CPU, with a GPU's batches");

  private static Network network;
  private static CorefModel model;

  @BeforeAll
  static void load(@TempDir Path folder) {
    network = Network.load(TinyModel.create(folder), TestHardware.ONE_THREAD);
    model = CorefModel.over(network, network.encoder()::encode, TestHardware.ONE_THREAD);
  }

  @AfterAll
  static void close() {
    model.close();
  }

  @Test
  void documentsThatShareBatchesGetTheClustersThatEachGetsAlone() {
    List<Resolution> together = model.resolve(DOCUMENTS, SMALL, words -> {});
    assertThat(together.get(0).counts().globalHits()).isPositive();
    assertThat(together.get(0).counts().evictions()).isPositive();
    List<Resolution> alone =
        DOCUMENTS.parallelStream()
            .map(document -> model.resolve(List.of(document), SMALL, words -> {}).get(0))
            .toList();
    assertThat(together.stream().map(Resolution::spans))
        .containsExactlyElementsOf(alone.stream().map(Resolution::spans).toList());
    assertThat(together.stream().map(Resolution::counts))
        .containsExactlyElementsOf(alone.stream().map(Resolution::counts).toList());
  }

  @Test
  void severalCachesOnOneEncodingGiveWhatEachGivesAlone() {
    List<ResolveOptions> options =
        Stream.of("lru:3", "unbounded", "distance:20")
            .map(cache -> new ResolveOptions(CacheSpec.parse(cache), false, 0))
            .toList();
    AtomicInteger words = new AtomicInteger();
    List<Run> runs = model.compare(DOCUMENTS, null, options, words::addAndGet);
    assertThat(words).hasValue(DOCUMENTS.stream().mapToInt(Document::wordCount).sum());
    for (int at = 0; at < options.size(); at++) {
      assertThat(runs.get(at).resolutions())
          .isEqualTo(model.resolve(DOCUMENTS, options.get(at), done -> {}));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 9000", "3, 9500", "2, 30 7000"})
  void batchesEncodedSideBySideGiveWhatOneThreadGives(int threads, String lengths) {
    List<Document> documents =
        Stream.of(lengths.split(" ", -1)).map(length -> babble(Integer.parseInt(length))).toList();
    AtomicInteger words = new AtomicInteger();
    assertThat(model.withThreads(threads).resolve(documents, SMALL, words::addAndGet))
        .extracting(Resolution::spans)
        .isEqualTo(
            model.resolve(documents, SMALL, done -> {}).stream().map(Resolution::spans).toList());
    assertThat(words).hasValue(documents.stream().mapToInt(Document::wordCount).sum());
  }

  @Test
  void oneLongDocumentFillsAGpusBatchesInTwoCallsEach() {
    List<Document> book = List.of(babble(33_000));
    List<Resolution> inSmallBatches = model.resolve(book, SMALL, words -> {});
    try (Effort effort = Effort.watch()) {
      assertThat(
              CorefModel.over(network, network.encoder()::encode, AS_ON_A_GPU)
                  .resolve(book, SMALL, words -> {}))
          .extracting(Resolution::spans)
          .containsExactly(inSmallBatches.get(0).spans());
      Effort.Traffic traffic = effort.traffic();
      assertThat(traffic.room()).isEqualTo(2 * Finder.GPU_BATCH_PIECES);
      assertThat(traffic.pieces()).isGreaterThan(Finder.GPU_BATCH_PIECES);
      assertThat(traffic.calls()).isEqualTo(4);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CUDA out of memory.", "CUDA error: out of memory"})
  void batchesShrinkUntilTheyFitAndGiveTheSameClusters(String complaint) {
    CorefModel cramped =
        CorefModel.over(
            network,
            batch -> {
              if (batch.pieceCount() > 1500) {
                throw new IllegalStateException(complaint);
              }
              return network.encoder().encode(batch);
            },
            AS_ON_A_GPU);
    AtomicInteger words = new AtomicInteger();

    assertThat(cramped.resolve(DOCUMENTS, SMALL, words::addAndGet))
        .extracting(Resolution::spans)
        .isEqualTo(
            model.resolve(DOCUMENTS, SMALL, done -> {}).stream().map(Resolution::spans).toList());
    assertThat(words).hasValue(DOCUMENTS.stream().mapToInt(Document::wordCount).sum());
  }

  @Test
  void aStreamIsReadOnlyAFewBatchesAheadOfItsResults() {
    AtomicInteger read = new AtomicInteger();
    List<Integer> readByThen = new ArrayList<>();
    Iterator<Document> stream =
        Stream.generate(() -> DOCUMENTS.get(read.getAndIncrement() % 2)).limit(40).iterator();

    model
        .withThreads(2)
        .resolve(
            stream,
            SMALL,
            words -> {},
            result -> {
              assertThat(result.clusters().isEmpty()).isEqualTo(readByThen.size() % 2 == 1);
              readByThen.add(read.get());
            });

    assertThat(readByThen).hasSize(40).first().satisfies(ahead -> assertThat(ahead).isLessThan(10));
  }

  @Test
  void givenMentionsAreAllLinkedAndNoOthers() {
    List<Span> given =
        List.of(new Span(0, 0), new Span(0, 9), new Span(400, 401), new Span(880, 880));
    Resolution resolution =
        model
            .compare(DOCUMENTS.subList(0, 1), List.of(given), List.of(SMALL), words -> {})
            .get(0)
            .resolutions()
            .get(0);
    assertThat(resolution.spans().stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(given);
  }

  @Test
  void theBestCandidatesAreLinkedAndThoseThatStayAloneAndBelowZeroAreDropped() {
    Resolution resolution =
        model
            .resolve(
                DOCUMENTS.subList(0, 1),
                new ResolveOptions(CacheSpec.DEFAULT, false, 0.4),
                words -> {})
            .get(0);
    assertThat(resolution.counts().dropped()).isPositive();
    assertThat(resolution.mentionCount() + resolution.counts().dropped()).isBetween(300, 365);
    assertThat(resolution.clusters())
        .noneMatch(
            cluster -> cluster.mentions().size() == 1 && cluster.mentions().get(0).score() < 0);
  }

  private static Document babble(int words) {
    return Splitter.split(
        "d" + words,
        new Random(words)
            .ints(words, 0, WORDS.size())
            .mapToObj(WORDS::get)
            .collect(Collectors.joining(" ")));
  }
}
