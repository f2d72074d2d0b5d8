package org.longcoref.cast;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.longcoref.mention.Links;
import org.longcoref.odds.FittedOdds;
import org.longcoref.odds.Regression;
import org.longcoref.outline.Outline;
import org.longcoref.resolve.Linked;

/** Fits the joiner's weights, by logistic regression on pairs of names. */
public final class NameFitting {
  /**
   * Marks the pairs that unlabelled text gives away. They are a biased sample, so this weight is
   * not kept.
   */
  private static final String GIVEN_AWAY = "given away";

  private static final double DECAY = 0.6;

  private final Regression examples = new Regression();

  /** Takes each mention's true entity, or null. */
  public void addLabelled(Linked document, String[] gold) {
    Joiner joiner = joiner(document, Map.of());
    Map<Integer, String> meaning = new HashMap<>();
    joiner.personas.naming.stream()
        .filter(mention -> gold[mention] != null)
        .forEach(mention -> meaning.putIfAbsent(joiner.personas.of[mention], gold[mention]));
    eachPair(
        joiner,
        (one, other) -> {
          String first = meaning.get(one.personas.get(0).number);
          String second = meaning.get(other.personas.get(0).number);
          Encounters.Tally tally = one.partners.get(other);
          if (first != null && second != null && !PairScorer.isRefused(one, other, tally)) {
            Map<String, Double> features = PairScorer.evidenceOf(one, other, tally);
            features.putAll(joiner.scorer.formOf(one, other));
            examples.add(features, first.equals(second), 1);
            // In an opening the linker joins most variants by itself, which over a book it does
            // not.
            if (features.containsKey("variant")) {
              Map<String, Double> unlinked = new TreeMap<>(features);
              unlinked.keySet().removeAll(List.of("linked", "votes"));
              examples.add(unlinked, first.equals(second), 1);
            }
          }
        });
  }

  /**
   * A name and its only possible short form are one person, and two surnames are two. Their forms
   * are then hidden.
   */
  public void addUnlabelled(Linked document, double weight) {
    Joiner joiner = joiner(document, Map.of());
    eachPair(
        joiner,
        (one, other) -> {
          Persona first = one.personas.get(0);
          Persona second = other.personas.get(0);
          if (first.name == null
              || second.name == null
              || !first.isPerson()
              || !second.isPerson()
              || first.gender() == null
              || first.gender() != second.gender()) {
            return;
          }
          Map<String, Double> form = joiner.scorer.likeness().ofVariants(first, second);
          boolean same =
              form != null
                  && form.get("has a rival bearer") == 0
                  && Stream.of("given name", "title, bare", "office").anyMatch(form::containsKey);
          boolean different =
              form == null
                  && first.surname() != null
                  && second.surname() != null
                  && !first.name.isMarried()
                  && !second.name.isMarried()
                  && !first.surname().equals(second.surname());
          if (same || different) {
            Map<String, Double> features =
                PairScorer.evidenceOf(one, other, one.partners.get(other));
            // The linker saw the forms.
            features.put(GIVEN_AWAY + " votes", features.remove("votes"));
            features.put(GIVEN_AWAY, 1.0);
            examples.add(features, same, weight);
          }
        });
  }

  /** Its mentions, with its names joined by the weights that {@link #fit} gave. */
  public static Links joined(Linked document, String weights) {
    joiner(document, FittedOdds.parse(weights).weights()).join();
    return document.links();
  }

  public String fit() {
    return examples.fit(DECAY, name -> !name.startsWith(GIVEN_AWAY));
  }

  private static Joiner joiner(Linked document, Map<String, Double> weights) {
    return new Joiner(
        document.links(),
        new Outline(document.links().document()),
        document.votes(),
        Cast.NONE,
        new FittedOdds(weights));
  }

  private static void eachPair(Joiner joiner, BiConsumer<Group, Group> visit) {
    for (Group one : joiner.groupOf) {
      one.partners.keySet().stream()
          .filter(other -> other.personas.get(0).number > one.personas.get(0).number)
          .forEach(other -> visit.accept(one, other));
    }
  }
}
