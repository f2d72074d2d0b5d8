package org.longcoref.model.heads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.SecondLook;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Decides which of a segment's scored spans are linked. */
public final class Shortlist {
  private Shortlist() {}

  public static double lowestScore(Heads.Best wanted) {
    return wanted.withDoubts() ? SecondLook.LOWEST_SCORE : 0;
  }

  /**
   * In linking order.
   *
   * @param labels the speakers' labels, which are mentions whatever the finder makes of them
   */
  public static List<Candidate> of(
      Document document, List<Candidate> scored, List<Candidate> labels, Heads.Best wanted) {
    List<Candidate> kept =
        withoutCrossing(
            scored.stream()
                .filter(
                    one ->
                        wanted.perWord() > 0
                            || one.score() > 0
                            || (one.score() > lowestScore(wanted)
                                && SecondLook.isWorthwhile(document, one.span())))
                .sorted(Comparator.comparing(Candidate::span))
                .toList());
    for (Candidate label : labels) {
      if (kept.stream()
          .noneMatch(found -> found.score() > 0 && found.span().equals(label.span()))) {
        // Whatever else begins in the label is a part of the name, or runs on into the speech.
        kept.removeIf(
            found -> label.span().contains(new Span(found.span().first(), found.span().first())));
        kept.add(label);
      }
    }
    kept.sort(Comparator.comparing(Candidate::span, Span.OUTER_FIRST));
    return kept;
  }

  /** Drops each span that crosses a better one. */
  private static List<Candidate> withoutCrossing(List<Candidate> spans) {
    boolean[] beaten = new boolean[spans.size()];
    for (int left = 0; left < spans.size(); left++) {
      Span span = spans.get(left).span();
      for (int right = left + 1;
          right < spans.size() && spans.get(right).span().first() <= span.last();
          right++) {
        if (span.crosses(spans.get(right).span())) {
          beaten[spans.get(left).score() < spans.get(right).score() ? left : right] = true;
        }
      }
    }
    List<Candidate> kept = new ArrayList<>();
    for (int at = 0; at < beaten.length; at++) {
      if (!beaten[at]) {
        kept.add(spans.get(at));
      }
    }
    return kept;
  }
}
