package org.longcoref.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;

/** An input for runs, and their output in a form that can be compared. */
final class Runs {
  private static final List<String> WORDS =
      List.of("Ada", "met", "her", "brother", "and", "he", "saw", "the", "mill", "Ben", "there.");

  private Runs() {}

  /** JSON Lines of so many documents, each of 300 words, and then a broken line. */
  static Path corpus(Path file, int documents) throws IOException {
    Random random = new Random(1);
    StringBuilder lines = new StringBuilder();
    for (int id = 0; id < documents; id++) {
      String text =
          IntStream.range(0, 300)
              .mapToObj(word -> WORDS.get(random.nextInt(WORDS.size())))
              .collect(Collectors.joining(" "));
      lines.append("{\"id\": %d, \"text\": \"%s\"}\n".formatted(id, text));
    }
    return Files.writeString(file, lines + "{broken\n");
  }

  static List<String> rows(Object run, Table table) {
    return table.read(TestSpark.session(), run.toString()).collectAsList().stream()
        .map(Object::toString)
        .sorted()
        .toList();
  }
}
