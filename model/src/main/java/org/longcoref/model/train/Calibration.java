package org.longcoref.model.train;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import org.longcoref.mention.Form;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Weights;
import org.longcoref.resolve.PairFeatures;
import org.longcoref.score.Scores;

/**
 * Chooses on dev how sure a model must be of a mention and of a link. One that was trained under
 * dropout, and on true mentions alone, says yes too often. The thresholds are taken off its biases,
 * so that 0 is still the line.
 */
final class Calibration {
  /** Its name in a model's provenance. */
  static final String FIELD = "thresholds";

  record Thresholds(double mention, double link) {}

  record Result(Thresholds thresholds, Map<String, Weights> weights, Scores scores) {}

  /** Of thresholds that score the same, the earlier is kept. */
  private static final List<Double> MENTION = List.of(0.5, -0.5, 1.0, 1.5);

  private static final List<Double> LINK = List.of(1.0, -1.0, 2.0, 3.0);

  /** "I", "you", "he" and "she" hardly ever open an entity, so they are not held back. */
  private static final List<Form> HELD_BACK =
      List.of(Form.IT, Form.WE, Form.THEY, Form.CAPITALISED, Form.OTHER);

  private static final String SPAN_BIAS = "heads.width_prior";
  private static final String LINK_BIAS = "heads.shortcut";

  /** What bilinear.torchscript multiplies the link bias by. */
  private static final double LINK_BIAS_GAIN = 5;

  private final Script script;
  private final Map<String, Weights> trained;
  private final Supplier<Scores> scoreDev;

  private Calibration(Script script, Map<String, Weights> trained, Supplier<Scores> scoreDev) {
    this.script = script;
    this.trained = trained;
    this.scoreDev = scoreDev;
  }

  /** Stores each trial's weights in the script, with which {@code scoreDev} must answer. */
  static Result choose(Script script, Map<String, Weights> trained, Supplier<Scores> scoreDev) {
    Calibration calibration = new Calibration(script, trained, scoreDev);
    Result plain = calibration.trial(new Thresholds(0, 0));
    Result finding = calibration.best(plain, MENTION, mention -> new Thresholds(mention, 0));
    return calibration.best(
        finding, LINK, link -> new Thresholds(finding.thresholds.mention, link));
  }

  private Result best(Result start, List<Double> values, DoubleFunction<Thresholds> thresholds) {
    Result best = start;
    for (double value : values) {
      Result result = trial(thresholds.apply(value));
      if (result.scores.conll() > best.scores.conll()) {
        best = result;
      }
    }
    return best;
  }

  private Result trial(Thresholds thresholds) {
    Map<String, Weights> weights = new LinkedHashMap<>(trained);
    float[] spans = ownValues(weights, SPAN_BIAS);
    for (int width = 0; width < spans.length; width++) {
      spans[width] -= (float) thresholds.mention;
    }
    float[] links = ownValues(weights, LINK_BIAS);
    for (Form form : HELD_BACK) {
      for (int row : PairFeatures.rowsOf(form)) {
        links[row] -= (float) (thresholds.link / LINK_BIAS_GAIN);
      }
    }
    weights.forEach(script::store);
    return new Result(thresholds, weights, scoreDev.get());
  }

  private static float[] ownValues(Map<String, Weights> weights, String name) {
    Weights shared = Objects.requireNonNull(weights.get(name));
    Weights own = new Weights(shared.shape(), shared.values().clone());
    weights.put(name, own);
    return own.values();
  }
}
