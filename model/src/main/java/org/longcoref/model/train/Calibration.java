package org.longcoref.model.train;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.longcoref.model.vectors.VectorShape.Thresholds;
import org.longcoref.score.Scores;

/**
 * Chooses on dev how sure a model must be of a mention and of a link. One that was trained under
 * dropout, and on true mentions alone, says yes too often.
 */
record Calibration(Thresholds thresholds, Scores scores) {
  /** Of thresholds that score the same, the earlier is kept. */
  private static final List<Float> MENTION = List.of(0.5f, -0.5f, 1f, 1.5f);

  private static final List<Float> LINK = List.of(1f, -1f, 2f, 3f);

  static Calibration choose(Function<Thresholds, Scores> scoreDev) {
    Calibration plain = new Calibration(Thresholds.NONE, scoreDev.apply(Thresholds.NONE));
    Calibration finding =
        plain.orBetter(MENTION.stream().map(mention -> new Thresholds(mention, 0)), scoreDev);
    return finding.orBetter(
        LINK.stream().map(link -> new Thresholds(finding.thresholds.mention(), link)), scoreDev);
  }

  private Calibration orBetter(Stream<Thresholds> trials, Function<Thresholds, Scores> scoreDev) {
    return trials
        .map(trial -> new Calibration(trial, scoreDev.apply(trial)))
        .reduce(this, (best, next) -> next.scores.conll() > best.scores.conll() ? next : best);
  }
}
