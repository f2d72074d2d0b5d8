package org.longcoref.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import opennlp.tools.sentdetect.SentenceDetectorME;
import opennlp.tools.sentdetect.SentenceModel;
import opennlp.tools.tokenize.TokenizerME;
import opennlp.tools.tokenize.TokenizerModel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.longcoref.Corpora;
import org.longcoref.gold.GoldFiles;

/** Measures the splitter, and OpenNLP beside it, on raw text. It prints docs/input.md's figures. */
class SplitterAccuracyTest {
  private static SentenceDetectorME sentenceDetector;
  private static TokenizerME tokenizer;

  private record Sample(String raw, LabelledDocument gold) {}

  /** F1 of words and of sentence ends, and the share of labelled mentions that can be found. */
  private record Accuracy(double words, double sentences, double mentions) {}

  @BeforeAll
  static void loadOpenNlp() throws IOException {
    Class<?> here = SplitterAccuracyTest.class;
    sentenceDetector =
        new SentenceDetectorME(
            new SentenceModel(here.getResource("/opennlp-en-ud-ewt-sentence-1.2-2.5.0.bin")));
    tokenizer =
        new TokenizerME(
            new TokenizerModel(here.getResource("/opennlp-en-ud-ewt-tokens-1.2-2.5.0.bin")));
  }

  @Test
  void cutsNovelsAsLitBankDoes() throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (Path book : list("books")) {
      String name = book.getFileName().toString().replace(".txt", "_brat.conll");
      LabelledDocument gold = GoldFiles.read(List.of(Corpora.path("litbank/conll/" + name))).get(0);
      samples.add(new Sample(opening(Files.readString(book), gold.document()), gold));
    }
    compare("LitBank", samples, new Accuracy(99.9, 96, 99.9));
  }

  @Test
  void cutsTenGenresAsGumDoes() throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (Path file : list("gum/dev")) {
      StringBuilder raw = new StringBuilder();
      for (String line : Files.readAllLines(file)) {
        raw.append(line.equals("# newpar") ? "\n\n" : "");
        raw.append(line.startsWith("# text = ") ? line.substring("# text =".length()) : "");
      }
      samples.add(new Sample(raw.toString(), GoldFiles.read(List.of(file)).get(0)));
    }
    compare("GUM", samples, new Accuracy(98, 96, 99.5));
  }

  @Test
  void booksAreEnglishProse() throws IOException {
    for (Path book : list("books")) {
      Document document = split(Files.readString(book));
      assertThat(document.speakers()).as("%s", book).isEmpty();
      assertThat(Language.isPlainlyNotEnglish(document)).as("%s", book).isFalse();
    }
  }

  private static void compare(String corpus, List<Sample> samples, Accuracy floor) {
    Accuracy ours = measure(corpus + ", longcoref", samples, SplitterAccuracyTest::split);
    Accuracy peer = measure(corpus + ", OpenNLP", samples, SplitterAccuracyTest::openNlp);
    assertThat(ours.words()).isGreaterThan(floor.words());
    assertThat(ours.sentences()).isGreaterThan(floor.sentences());
    assertThat(ours.mentions()).isGreaterThan(floor.mentions()).isGreaterThan(peer.mentions());
    assertThat(samples).noneMatch(s -> Language.isPlainlyNotEnglish(split(s.raw())));
  }

  private static Accuracy measure(
      String name, List<Sample> samples, Function<String, Document> splitter) {
    samples.forEach(sample -> assertThat(splitter.apply(sample.raw()).wordCount()).isPositive());
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    List<Document> split = samples.stream().map(Sample::raw).map(splitter).toList();
    long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;

    Cuts key = new Cuts();
    Cuts found = new Cuts();
    int mentions = 0;
    int reachable = 0;
    for (int i = 0; i < samples.size(); i++) {
      LabelledDocument gold = samples.get(i).gold();
      int[] keyOffsets = key.add(gold.document());
      found.add(split.get(i));
      assertThat(found.length).as(gold.document().id()).isEqualTo(key.length);
      for (Span mention : gold.clusters().stream().flatMap(List::stream).toList()) {
        mentions++;
        reachable +=
            found.holds(keyOffsets[mention.first()], keyOffsets[mention.last() + 1]) ? 1 : 0;
      }
    }
    Accuracy accuracy =
        new Accuracy(
            f1(key.words, found.words),
            f1(key.sentenceEnds, found.sentenceEnds),
            100.0 * reachable / mentions);
    System.out.printf(
        Locale.ROOT,
        "%-20s words %.2f  sentences %.2f  mentions %.2f  %,.0f words a CPU second (%,d words)%n",
        name,
        accuracy.words(),
        accuracy.sentences(),
        accuracy.mentions(),
        key.words.size() * 1e9 / nanos,
        key.words.size());
    return accuracy;
  }

  /** Words and sentences placed by counting characters other than spaces. */
  private static final class Cuts {
    final Set<Span> words = new HashSet<>();
    final Set<Integer> wordEnds = new HashSet<>(Set.of(0));
    final Set<Integer> sentenceEnds = new HashSet<>();
    int length;

    int[] add(Document document) {
      int[] offsets = new int[document.wordCount() + 1];
      offsets[0] = length;
      for (int word = 0; word < document.wordCount(); word++) {
        length += visibleLength(document.word(word));
        offsets[word + 1] = length;
        words.add(new Span(offsets[word], length));
        wordEnds.add(length);
      }
      for (int sentence = 0; sentence < document.sentenceCount(); sentence++) {
        sentenceEnds.add(offsets[document.sentence(sentence).last() + 1]);
      }
      return offsets;
    }

    /** Whether a stretch is whole words of one sentence, as a mention must be. */
    boolean holds(int begin, int end) {
      return wordEnds.contains(begin)
          && wordEnds.contains(end)
          && IntStream.range(begin + 1, end).noneMatch(sentenceEnds::contains);
    }
  }

  private static <T> double f1(Set<T> key, Set<T> found) {
    return 200.0 * key.stream().filter(found::contains).count() / (key.size() + found.size());
  }

  private static Document split(String text) {
    return Splitter.split("d", text);
  }

  /** OpenNLP at its best: given paragraphs, unwrapped lines and straight quotation marks. */
  private static Document openNlp(String text) {
    List<List<String>> sentences = new ArrayList<>();
    for (String paragraph :
        text.replaceAll("[“”]", "\"").replaceAll("[‘’]", "'").split("\n\n", -1)) {
      for (String sentence : sentenceDetector.sentDetect(paragraph.replace('\n', ' '))) {
        sentences.add(List.of(tokenizer.tokenize(sentence)));
      }
    }
    sentences.removeIf(List::isEmpty);
    return Document.ofSentences("d", sentences, List.of());
  }

  private static String opening(String book, Document gold) {
    int end = 0;
    for (int left = visibleLength(gold.text()); left > 0; end++) {
      left -= Characters.isSpace(book.charAt(end)) ? 0 : 1;
    }
    return book.substring(0, end);
  }

  private static int visibleLength(String text) {
    return (int)
        text.chars().filter(c -> !Characters.isSpace(c) && !Characters.isInvisible(c)).count();
  }

  private static List<Path> list(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Corpora.path(folder))) {
      return files.sorted().toList();
    }
  }
}
