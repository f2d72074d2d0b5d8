package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.List;
import org.longcoref.mention.Mention;
import org.longcoref.resolve.LinkScorer.Question;

/** Advances many documents a mention at a time, so that one call to the scorer serves them all. */
public final class Lockstep {
  /** A document's resolver and its next mentions. */
  public record Turn(Resolver resolver, List<Mention> mentions) {}

  private Lockstep() {}

  /** No resolver may have two turns. */
  public static void link(List<Turn> turns, LinkScorer scorer) {
    List<Turn> active = new ArrayList<>(turns);
    for (int step = 0; ; step++) {
      int done = step;
      active.removeIf(turn -> turn.mentions.size() == done);
      if (active.isEmpty()) {
        return;
      }
      step(active, step, scorer);
    }
  }

  private static void step(List<Turn> turns, int step, LinkScorer scorer) {
    List<Question> questions = new ArrayList<>(turns.size());
    turns.forEach(turn -> questions.add(turn.resolver.ask(turn.mentions.get(step))));
    float[][] scores = scorer.score(questions);

    List<Resolver> unsure = new ArrayList<>();
    List<Question> misses = new ArrayList<>();
    for (int at = 0; at < turns.size(); at++) {
      Resolver resolver = turns.get(at).resolver;
      Question miss = resolver.link(questions.get(at), scores[at]);
      if (miss != null) {
        unsure.add(resolver);
        misses.add(miss);
      }
    }
    if (!misses.isEmpty()) {
      scores = scorer.score(misses);
      for (int at = 0; at < misses.size(); at++) {
        unsure.get(at).countMiss(misses.get(at), scores[at]);
      }
    }
  }
}
