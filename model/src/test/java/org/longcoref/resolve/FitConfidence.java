package org.longcoref.resolve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.longcoref.odds.Regression;

/** Fits the weights of a mention's confidence, on documents that the models were not trained on. */
final class FitConfidence {
  private static final double DECAY = 4;

  private FitConfidence() {}

  /** Takes the folder of corpora, and the core module's folder of resources. */
  public static void main(String[] args) throws IOException {
    Path litbank = Path.of(args[0], "litbank/splits/0/dev.ids");
    Path gum = Path.of(args[0], "gum/dev");
    Files.writeString(
        Path.of(args[1], "org/longcoref/resolve/confidence.tsv"),
        fit(
            List.of(
                Trial.of("literary", litbank),
                Trial.of("fast", litbank),
                Trial.of("literary", gum),
                Trial.of("general", gum))));
  }

  static String fit(List<Trial> trials) {
    Regression examples = new Regression();
    trials.forEach(
        trial ->
            trial.judge(
                (confidence, mention, right) ->
                    examples.add(confidence.featuresOf(mention), right, 1)));
    return examples.fit(DECAY, name -> true);
  }
}
