package org.longcoref.resolve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.longcoref.gold.GoldFiles;
import org.longcoref.model.Bundled;
import org.longcoref.model.CorefModel;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.odds.Regression;
import org.longcoref.text.LabelledDocument;

/**
 * Fits the weights of a mention's confidence. Each corpus's training part goes through a model that
 * was not trained on it, and so errs there as on a user's text.
 */
final class FitConfidence {
  private static final double DECAY = 10;
  private static final int LITBANK_DOCUMENTS = 40;
  private static final int GAP_PASSAGES = 1000;

  /** Its pronouns are few and hard, and the only ones that the default model itself links. */
  private static final double GAP_WEIGHT = 4;

  private FitConfidence() {}

  /**
   * Takes the folder of corpora, the core module's folder of resources, and that of the first
   * release's models.
   */
  public static void main(String[] args) throws IOException {
    List<LabelledDocument> litbank =
        GoldFiles.read(List.of(Path.of(args[0], "litbank/splits/0/train.ids")));
    List<LabelledDocument> gum = GoldFiles.read(List.of(Path.of(args[0], "gum/train")));

    Regression examples = new Regression();
    Trial.Verdicts learn =
        (confidence, mention, right) -> examples.add(confidence.featuresOf(mention), right, 1);
    Trial.of(args[2] + "/general", litbank.subList(0, LITBANK_DOCUMENTS)).judge(false, learn);
    Trial.of(args[2] + "/fast", gum).judge(true, learn);
    // Of the models with today's linker, this has seen the least of GUM.
    Trial.of("literary", gum).judge(true, learn);
    try (CorefModel model = Bundled.load(ModelLocator.DEFAULT)) {
      Gap gap = Gap.read(Path.of(args[0], "gap/gap-development.tsv"), GAP_PASSAGES);
      gap.judge(
          model.link(List.copyOf(gap.rows().keySet()), Trial.OPTIONS),
          (confidence, mention, right) ->
              examples.add(confidence.featuresOf(mention), right, GAP_WEIGHT));
    }
    Files.writeString(
        Path.of(args[1], "org/longcoref/resolve/confidence.tsv"),
        examples.fit(DECAY, name -> true));
  }
}
