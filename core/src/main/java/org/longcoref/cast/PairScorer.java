package org.longcoref.cast;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.longcoref.mention.Name;
import org.longcoref.odds.FittedOdds;

/**
 * The log odds that two groups of names are one person's: a fitted sum, with refusals for what is
 * certain.
 */
record PairScorer(Likeness likeness, FittedOdds fitted) {
  static final double NEVER = Double.NEGATIVE_INFINITY;

  private static final double MOST_RIVALS = 1 / 3.0;

  double odds(Group one, Group other, Encounters.Tally tally) {
    if (isRefused(one, other, tally)) {
      return NEVER;
    }
    Map<String, Double> form = formOf(one, other);
    // The linker joins the names of things only if one is plainly short for the other.
    if (one.isThing() && other.isThing() && form.getOrDefault("linked", 0.0) > 0) {
      return Double.POSITIVE_INFINITY;
    }
    if (one.isThing() != other.isThing()
        && (one.isPerson() || other.isPerson())
        && form.getOrDefault("linked", 0.0) == 0) {
      return NEVER;
    }
    // A name that two characters share keeps company with both, so no evidence counts.
    boolean shared = form.getOrDefault(Likeness.RIVALS, 0.0) > MOST_RIVALS;
    boolean toldApart = 4 * tally.together > Math.min(one.uses(), other.uses());
    return (shared || toldApart) && form.getOrDefault("linked", 0.0) == 0
        ? NEVER
        : fitted.sum(form) + fitted.sum(evidenceOf(one, other, tally));
  }

  static boolean isRefused(Group one, Group other, Encounters.Tally tally) {
    int fewer = Math.min(one.uses(), other.uses());
    // A tag or a pronoun is now and then misread, so a few slips among many uses prove nothing.
    return (one.member() != null && other.member() != null)
        || one.narrates()
        || other.narrates()
        || (one.gender() != null && other.gender() != null && one.gender() != other.gender())
        || haveTwoSurnames(one, other, false)
        || haveTwoSurnames(one, other, true)
        || 20 * tally.conjoined > fewer
        || 8 * (tally.exchanges - 1) > fewer
        || one.ownNames().stream()
            .anyMatch(
                name ->
                    other.ownNames().stream()
                        .anyMatch(another -> Likeness.excludes(name, another)));
  }

  /**
   * One has a surname by birth and perhaps one by marriage. A change of either is left for the text
   * to state.
   */
  private static boolean haveTwoSurnames(Group one, Group other, boolean married) {
    Set<String> own = one.surnames(married);
    Set<String> others = other.surnames(married);
    return !own.isEmpty()
        && !others.isEmpty()
        && one.names().stream()
            .noneMatch(
                name ->
                    other.names().stream()
                        .anyMatch(
                            another ->
                                name.relationTo(another) != Name.Relation.UNRELATED
                                    && !name.isOffice()
                                    && !another.isOffice()));
  }

  /** By the two names that are most alike. */
  Map<String, Double> formOf(Group one, Group other) {
    Map<String, Double> best = null;
    boolean linked = false;
    for (Persona persona : one.usual()) {
      for (Persona another : other.usual()) {
        Map<String, Double> variants = likeness.ofVariants(persona, another);
        best =
            variants != null && (best == null || fitted.sum(variants) > fitted.sum(best))
                ? variants
                : best;
        linked |= persona.linked == another.linked;
      }
    }
    Map<String, Double> features = best != null ? best : ofStrangers(one, other);
    features.put("linked", linked ? 1.0 : 0);
    return features;
  }

  private static Map<String, Double> ofStrangers(Group one, Group other) {
    Map<String, Double> features = new TreeMap<>(Map.of("unrelated", 1.0));
    List<String> kinds = Stream.of(one, other).map(PairScorer::kindOf).sorted().toList();
    features.put(String.join(" and ", kinds), 1.0);
    boolean alike =
        one.names().stream()
            .anyMatch(
                name ->
                    other.names().stream()
                        .anyMatch(
                            another -> isPetForm(name.words().get(0), another.words().get(0))));
    features.put("sounds like a pet name", alike ? 1.0 : 0);
    return features;
  }

  /** As Lou, Loo and Louie are of Louisa, and Beth of Elizabeth. */
  private static boolean isPetForm(String one, String other) {
    String shorter = one.length() <= other.length() ? one : other;
    String longer = one.length() <= other.length() ? other : one;
    return shorter.length() >= 3
        && (longer.contains(shorter)
            || longer.startsWith(shorter.substring(0, shorter.length() == 3 ? 2 : 3)));
  }

  private static String kindOf(Group group) {
    List<Name> names = group.names();
    if (!group.isPerson()) {
      return "thing";
    }
    boolean surname = group.personas.stream().anyMatch(persona -> persona.surname() != null);
    return names.stream().allMatch(Name::isOffice)
        ? "office"
        : names.stream().allMatch(Name::isMarried) ? "wife" : surname ? "surname" : "one name";
  }

  static Map<String, Double> evidenceOf(Group one, Group other, Encounters.Tally tally) {
    double fewer = Math.min(one.uses(), other.uses());
    Map<String, Double> features = new TreeMap<>();
    features.put("never meet", tally.near == 0 ? 1.0 : 0);
    features.put("quiet meetings", Math.log1p(tally.near - tally.together));
    features.put("share of uses near", Math.min(1, tally.near / (fewer + 1)));
    features.put("together", Math.log1p(tally.together));
    features.put("share together", tally.together / (tally.near + 1.0));
    features.put("exchanges", Math.log1p(tally.exchanges));
    features.put("spoke of", Math.log1p(tally.spokeOf));
    int calls = (one.uses() <= other.uses() ? one : other).sum(persona -> persona.called);
    features.put("share of calls answered", Math.min(1, tally.answered / (calls + 2.0)));
    features.put("share of uses answered", Math.min(1, tally.answered / (fewer + 2)));
    features.put("votes", Math.min(1, tally.votes / (2 * fewer + 1)));
    features.put(
        "both in tags",
        Math.log1p(Math.min(one.sum(persona -> persona.tags), other.sum(persona -> persona.tags))));
    return features;
  }
}
