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
  private static final double DECAY = 20;
  private static final int LITBANK_DOCUMENTS = 40;
  private static final int GAP_PASSAGES = 1000;

  private FitConfidence() {}

  /**
   * Takes the folder of corpora, the core module's folder of resources, and that of the first
   * release's models.
   */
  public static void main(String[] args) throws IOException {
    List<LabelledDocument> litbank =
        GoldFiles.read(List.of(Path.of(args[0], "litbank/splits/0/train.ids")));
    List<LabelledDocument> gum = GoldFiles.read(List.of(Path.of(args[0], "gum/train")));
    Files.writeString(
        Path.of(args[1], "org/longcoref/resolve/confidence.tsv"),
        fit(
            Trial.of(args[2] + "/general", litbank.subList(0, LITBANK_DOCUMENTS)),
            Trial.of(args[2] + "/fast", gum),
            Path.of(args[0])));
  }

  static String fit(Trial litbank, Trial gum, Path data) throws IOException {
    Regression examples = new Regression();
    Trial.Verdicts learn =
        (confidence, mention, right) -> examples.add(confidence.featuresOf(mention), right, 1);
    litbank.judge(false, learn);
    gum.judge(true, learn);
    try (CorefModel model = Bundled.load(ModelLocator.DEFAULT)) {
      Gap.read(data.resolve("gap/gap-development.tsv"), GAP_PASSAGES).judge(model, learn);
    }
    return examples.fit(DECAY, name -> true);
  }
}
