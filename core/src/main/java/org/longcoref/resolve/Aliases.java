package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.mention.Form;
import org.longcoref.mention.Name;
import org.longcoref.mention.Name.Relation;
import org.longcoref.resolve.Encounters.Tally;

/**
 * Decides, at the end of a document, which named entities are one: Ann, Miss Hale and Mrs. Wu.
 *
 * <p>Two people in one scene are soon named in one sentence, or talk to each other. Two names of
 * one person share scene after scene and are never told apart. So each pair gets log odds, from how
 * alike the names are and from its {@link Encounters}, and the best pair is joined until none is
 * above 0. The weights were set by reading the output for unlabelled novels.
 */
final class Aliases {
  private static final double NEVER = Double.NEGATIVE_INFINITY;

  // The log odds that two names are one person's, before any evidence.
  private static final double TITLE_OR_SURNAME_DROPPED = 3;
  private static final double GIVEN_NAME_DROPPED = -0.5;
  private static final double WIFE_OR_RELATIVE = -2;
  private static final double SHORT_FOR_SEVERAL = -6;
  private static final double THING_WITH_SHORTER_NAME = -3;
  private static final double UNRELATED = -6;

  // Two people are told apart in about one encounter of four, and two names of one in one of
  // twenty.
  private static final double PER_QUIET_ENCOUNTER = Math.log((1 - 1 / 20.0) / (1 - 1 / 4.0));
  private static final double PER_TELLING_APART = Math.log(4 / 20.0);

  /**
   * A narrator keeps to one name for a speaker, so two names that both tag speeches are two people.
   */
  private static final double PER_TAG_OF_BOTH = -0.4;

  private static final double PER_ANSWER = 1;
  private static final double SCORER_WEIGHT = 4;

  /** An unrelated name must keep company with the other in this share of its uses. */
  private static final double MIN_COMPANY = 0.5;

  /** And the scorer, or an answer to it, must point to the other in this share. */
  private static final double MIN_SUPPORT = 0.15;

  private static final int USES_OF_CHARACTER = 5;

  private final NameIndex index;
  private final Map<Integer, Persona> byEntity = new LinkedHashMap<>();
  private final Map<Persona, Map<Persona, Tally>> tallies = new LinkedHashMap<>();

  private record Match(Persona one, Persona other, double odds) {}

  private Aliases(NameIndex index, Encounters encounters) {
    this.index = index;
    index
        .entries()
        .forEach(
            entry -> byEntity.computeIfAbsent(entry.entity.id(), id -> new Persona()).add(entry));
    encounters
        .tallies()
        .forEach(
            (pair, tally) -> {
              Persona one = byEntity.get(pair.one());
              Persona other = byEntity.get(pair.other());
              if (one != null && other != null) {
                tally(one, other).add(tally);
              }
            });
    for (NameIndex.Entry entry : index.entries()) {
      index.namesakes(entry.name).stream()
          .filter(other -> !other.entity.equals(entry.entity))
          .forEach(other -> tally(personaOf(entry), personaOf(other)));
    }
  }

  /** For each of so many entities, by id, one that stands for its whole cluster. */
  static int[] join(NameIndex index, Encounters encounters, int entities) {
    Aliases aliases = new Aliases(index, encounters);
    aliases.joinAll();
    int[] joined = IntStream.range(0, entities).toArray();
    aliases.byEntity.forEach((id, persona) -> joined[id] = persona.entities.get(0).id());
    return joined;
  }

  private void joinAll() {
    List<Match> matches = new ArrayList<>();
    List.copyOf(tallies.keySet()).forEach(persona -> addMatches(persona, matches));
    while (!matches.isEmpty()) {
      Match best = Collections.max(matches, Comparator.comparingDouble(Match::odds));
      Set<Persona> both = Set.of(best.one, best.other);
      matches.removeIf(match -> both.contains(match.one) || both.contains(match.other));
      absorb(best.one, best.other);
      addMatches(best.one, matches);
    }
  }

  private void addMatches(Persona persona, List<Match> matches) {
    partners(persona)
        .forEach(
            (other, tally) -> {
              double odds = odds(persona, other, tally);
              if (odds > 0) {
                matches.add(new Match(persona, other, odds));
              }
            });
  }

  private void absorb(Persona kept, Persona gone) {
    gone.entries.forEach(kept::add);
    gone.entities.forEach(entity -> byEntity.put(entity.id(), kept));
    partners(gone)
        .forEach(
            (third, tally) -> {
              partners(third).remove(gone);
              if (!third.equals(kept)) {
                tally(kept, third).add(tally);
              }
            });
    tallies.remove(gone);
  }

  private double odds(Persona one, Persona other, Tally tally) {
    int fewerUses = Math.min(one.uses(), other.uses());
    double evidence =
        PER_QUIET_ENCOUNTER * (tally.near - tally.apart)
            + PER_TELLING_APART * tally.apart
            + PER_ANSWER * tally.answered
            + PER_TAG_OF_BOTH * Math.min(one.tags(), other.tags())
            + SCORER_WEIGHT * Math.min(1, tally.linked / (2 * fewerUses - 1));
    if (evidence + TITLE_OR_SURNAME_DROPPED <= 0
        || (one.agreement() != null
            && other.agreement() != null
            && one.agreement() != other.agreement()
            && (one.isPerson() || other.isPerson()))) {
      return NEVER;
    }
    double prior = NEVER;
    for (Name name : one.names()) {
      for (Name otherName : other.names()) {
        Relation relation = name.relationTo(otherName);
        if (relation == Relation.RIVAL) {
          return NEVER;
        }
        if (relation == Relation.COMPATIBLE) {
          prior =
              Math.max(
                  prior,
                  name.words().size() <= otherName.words().size()
                      ? ofVariant(name, otherName, one, other)
                      : ofVariant(otherName, name, other, one));
        }
      }
    }
    if (prior == NEVER
        && tally.near >= MIN_COMPANY * fewerUses
        && tally.linked + tally.answered >= MIN_SUPPORT * fewerUses
        && complement(one, other)) {
      prior = UNRELATED;
    }
    return prior + evidence;
  }

  private double ofVariant(Name shorter, Name longer, Persona ofShorter, Persona ofLonger) {
    if (shorter.isOffice() != longer.isOffice()) {
      return ofShorter.surnames().isEmpty() || ofLonger.surnames().isEmpty()
          ? GIVEN_NAME_DROPPED
          : NEVER;
    }
    boolean bothAreShe = ofShorter.agreement() == Form.SHE && ofLonger.agreement() == Form.SHE;
    if (shorter.words().equals(longer.words())) {
      if ((shorter.gender() == Form.SHE) == (longer.gender() == Form.SHE)) {
        return TITLE_OR_SURNAME_DROPPED;
      }
      // A bare surname is a man's. It is a woman's only if no man has it, and the pronouns say so.
      return !index.menCalled(shorter).isEmpty()
          ? NEVER
          : bothAreShe ? TITLE_OR_SURNAME_DROPPED : WIFE_OR_RELATIVE;
    }
    if (!ofShorter.isPerson() && !ofLonger.isPerson()) {
      return THING_WITH_SHORTER_NAME; // York is not New York.
    }
    int rivalUses = usesOfRival(shorter, longer, ofLonger);
    if (rivalUses > 0) {
      // A name that two characters share keeps company with both, so that is no evidence.
      return rivalUses >= USES_OF_CHARACTER ? NEVER : SHORT_FOR_SEVERAL;
    }
    if (Persona.isMarried(shorter) != Persona.isMarried(longer)) {
      return bothAreShe ? WIFE_OR_RELATIVE : NEVER;
    }
    return shorter.lastWord().equals(longer.lastWord())
        ? GIVEN_NAME_DROPPED
        : TITLE_OR_SURNAME_DROPPED;
  }

  /** How often someone else is named who could also be called this; 0 if far less often. */
  private int usesOfRival(Name shorter, Name longer, Persona ofLonger) {
    int uses =
        ofLonger.entries.stream()
            .filter(entry -> entry.name.equals(longer))
            .mapToInt(entry -> entry.uses)
            .sum();
    return index.namesakes(shorter).stream()
        .filter(
            entry ->
                5 * entry.uses >= uses
                    && entry.name.words().size() > shorter.words().size()
                    && entry.name.relationTo(shorter) == Relation.COMPATIBLE
                    && entry.name.relationTo(longer) == Relation.RIVAL
                    && (personaOf(entry).agreement() == null
                        || personaOf(entry).agreement() == ofLonger.agreement()))
        .mapToInt(entry -> entry.uses)
        .max()
        .orElse(0);
  }

  /**
   * Whether one person could have both sets of names: one given name, one surname, and pet names.
   */
  private static boolean complement(Persona one, Persona other) {
    if ((one.isPetName() && other.isPerson()) || (other.isPetName() && one.isPerson())) {
      return true;
    }
    return one.isPerson()
        && other.isPerson()
        && (one.surnames().isEmpty() || other.surnames().isEmpty())
        && (one.givenNames().isEmpty() || other.givenNames().isEmpty())
        && !(one.hasOnlyMarriedNames() && other.hasOnlyMarriedNames());
  }

  private Persona personaOf(NameIndex.Entry entry) {
    return Objects.requireNonNull(byEntity.get(entry.entity.id()));
  }

  private Map<Persona, Tally> partners(Persona persona) {
    return tallies.computeIfAbsent(persona, first -> new LinkedHashMap<>());
  }

  private Tally tally(Persona one, Persona other) {
    Tally tally = partners(one).computeIfAbsent(other, first -> new Tally());
    partners(other).put(one, tally);
    return tally;
  }
}
