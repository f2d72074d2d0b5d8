package org.longcoref.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cache.CacheSpec;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/** No text is skipped or cut short for its length or its shape. */
class LongTextTest {
  private static CorefModel model;

  @BeforeAll
  static void load(@TempDir Path folder) {
    model = CorefModel.load(TinyModel.create(folder), TestHardware.ONE_THREAD);
  }

  @AfterAll
  static void close() {
    model.close();
  }

  @Test
  @Tag("slow")
  void threeHundredThousandWords() {
    assertResolvedToTheEnd(letters(300_000, ". "));
  }

  @Test
  void twentyThousandWordsWithNoFullStop() {
    assertResolvedToTheEnd(letters(20_000, ""));
  }

  @Test
  @Tag("slow")
  void aMegabyteOfBase64() {
    byte[] bytes = new byte[750_000];
    new Random(1).nextBytes(bytes);
    assertResolvedToTheEnd(Base64.getEncoder().encodeToString(bytes));
  }

  @Test
  void aMegabyteInOneWord() {
    assertResolvedToTheEnd("a".repeat(1_000_000) + " " + letters(2_000, ""));
  }

  /** Words of one letter, which keep the toy encoder's work small. */
  private static String letters(int words, String afterTwenty) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int word = 1; word <= words; word++) {
      text.append((char) ('a' + random.nextInt(26))).append(' ');
      text.append(word % 20 == 0 ? afterTwenty : "");
    }
    return text.toString();
  }

  /** Linking only the best few spans of each segment keeps this quick. */
  private static void assertResolvedToTheEnd(String text) {
    Document document = Splitter.split("d", text);
    AtomicInteger done = new AtomicInteger();
    ResolveOptions options = new ResolveOptions(CacheSpec.DEFAULT, true, 0.02);
    List<Span> mentions =
        model.resolve(List.of(document), options, done::addAndGet).get(0).spans().stream()
            .flatMap(List::stream)
            .toList();
    assertThat(done).hasValue(document.wordCount());
    assertThat(mentions).anyMatch(mention -> mention.last() > document.wordCount() - 500);
  }
}
