package org.longcoref.cast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.longcoref.bytes.Resources;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Name;
import org.longcoref.odds.FittedOdds;
import org.longcoref.outline.Outline;
import org.longcoref.speech.Roles;

/**
 * Decides, at the end of a document, which names are one person's: Ann, Miss Hale and Mrs. Wu. The
 * likeliest pair is joined until none is likely.
 */
public final class Joiner {
  private static final FittedOdds FITTED =
      FittedOdds.parse(Resources.text(Joiner.class, "names.tsv"));

  /** A narrator seldom writes their own name, and answers to it at least so often. */
  private static final double MOST_NARRATED = 0.2;

  private static final double LEAST_ANSWERED = 0.2;
  private static final int OFTEN_CALLED = 10;

  /** A shared surname means whichever bearer was named within so many words. */
  private static final int BEARER_IN_MIND = 1000;

  /**
   * What is known of the entities beyond their mentions.
   *
   * @param narrators entities
   * @param members by entity
   */
  public record Outcome(Set<Integer> narrators, Map<Integer, Cast.Member> members) {}

  private record Match(Group one, Group other, double odds, int sizes) {}

  private final Links links;
  private final Outline outline;
  private final Roles roles;
  final Personas personas;
  final List<Group> groupOf = new ArrayList<>();
  final PairScorer scorer;

  Joiner(Links links, Outline outline, Votes votes, Cast cast, FittedOdds weights) {
    this.links = links;
    this.outline = outline;
    this.roles = new Roles(links, outline);
    this.personas = new Personas(links, outline, roles, cast);
    this.scorer =
        new PairScorer(new Likeness(personas.all, persona -> groupOf.get(persona.number)), weights);
    personas.all.forEach(persona -> groupOf.add(new Group(persona)));
    new Encounters(links, outline, roles, personas, votes)
        .tallies.forEach(
            (pair, tally) -> tally(groupOf.get(pair.one()), groupOf.get(pair.other())).add(tally));
    Map<Integer, Group> firstOfEntity = new HashMap<>();
    for (Persona persona : personas.all.subList(1, personas.all.size())) {
      Group own = groupOf.get(persona.number);
      scorer
          .likeness()
          .namesakes(persona)
          .forEach(namesake -> tally(own, groupOf.get(namesake.number)));
      Group linked = firstOfEntity.putIfAbsent(persona.linked, own);
      if (linked != null) {
        tally(own, linked);
      }
    }
  }

  /** Moves mentions among the entities of {@code links}. */
  public static Outcome join(Links links, Outline outline, Votes votes, Cast cast) {
    return new Joiner(links, outline, votes, cast, FITTED).join();
  }

  Outcome join() {
    Map<Cast.Member, Persona> listed = new HashMap<>();
    personas.all.stream()
        .filter(persona -> persona.member != null && persona.uses > 0)
        .forEach(
            persona ->
                absorb(
                    groupOf(listed.computeIfAbsent(persona.member, first -> persona)),
                    groupOf(persona)));

    List<int[]> stated = StatedAliases.in(links);
    stated.stream()
        .filter(
            pair -> personas.of[pair[0]] != Personas.NONE && personas.of[pair[1]] != Personas.NONE)
        .map(
            pair ->
                List.of(
                    personas.all.get(personas.of[pair[0]]), personas.all.get(personas.of[pair[1]])))
        .forEach(
            pair -> {
              pair.get(1).isAlias = groupOf(pair.get(0)) != groupOf(pair.get(1));
              absorbUnlessListed(groupOf(pair.get(0)), groupOf(pair.get(1)));
            });
    // A join changes who else could bear a short name, and so the odds of other pairs.
    joinLikelyPairs();
    joinLikelyPairs();
    nameTheNarrator();
    return move(stated);
  }

  private void joinLikelyPairs() {
    Queue<Match> matches = new PriorityQueue<>(Comparator.comparingDouble(match -> -match.odds));
    groupOf.stream().distinct().forEach(group -> addMatches(group, matches));
    while (!matches.isEmpty()) {
      Match best = matches.remove();
      if (best.one.partners.containsKey(best.other)
          && best.sizes == best.one.personas.size() + best.other.personas.size()
          && scorer.odds(best.one, best.other, tally(best.one, best.other)) > 0) {
        absorb(best.one, best.other);
        addMatches(best.one, matches);
      }
    }
  }

  private void addMatches(Group group, Queue<Match> matches) {
    group.partners.forEach(
        (other, tally) -> {
          double odds = scorer.odds(group, other, tally);
          if (odds > 0) {
            matches.add(
                new Match(group, other, odds, group.personas.size() + other.personas.size()));
          }
        });
  }

  private void nameTheNarrator() {
    Group narrator = groupOf(personas.narrator);
    List<Group> called = new ArrayList<>();
    narrator.partners.forEach(
        (other, tally) -> {
          int calls = other.sum(persona -> persona.called);
          // The story tells of everyone else who is often called, so that needs fewer answers.
          int benefit =
              calls >= OFTEN_CALLED && 10 * other.sum(persona -> persona.narrated) <= calls ? 2 : 1;
          boolean answers =
              benefit * tally.answered >= Math.max(1, LEAST_ANSWERED * calls)
                  && tally.answered > 3 * tally.spokeOf
                  && !other.isThing()
                  && other.partners.values().stream()
                      .noneMatch(third -> third.answered > benefit * tally.answered);
          // A short text may have no more to go by than the linker's "I am Ann".
          boolean linked =
              other.personas.stream()
                      .anyMatch(persona -> persona.linked == personas.narrator.linked)
                  && other.sum(persona -> persona.tags) == 0
                  && tally.answered >= tally.spokeOf
                  && calls <= 2 + 5 * tally.answered;
          if (!other.names().isEmpty()
              && (linked
                  || (answers
                      && other.sum(persona -> persona.narrated) <= MOST_NARRATED * other.uses()))
              && (answers || other.sum(persona -> persona.narrated) <= 3)) {
            called.add(other);
          }
        });
    called.sort(Comparator.comparingInt(group -> -group.uses()));
    for (Group other : called) {
      // Beside a name that is often used, one answer is chance.
      boolean stray =
          tally(narrator, other).answered == 1 && called.get(0).uses() >= 5 * other.uses();
      if (!stray
          && narrator.names().stream()
              .noneMatch(
                  name ->
                      other.names().stream().anyMatch(another -> Likeness.excludes(name, another)))
          && (narrator.gender() == null
              || other.gender() == null
              || narrator.gender() == other.gender())) {
        absorbUnlessListed(narrator, other);
      }
    }
  }

  private Outcome move(List<int[]> stated) {
    Map<Object, Integer> entities = new HashMap<>();
    SharedSurnames surnames = new SharedSurnames();
    Map<Integer, Group> described = new HashMap<>();
    Stream.concat(StatedAliases.introductionsIn(links), stated.stream())
        .filter(
            pair -> personas.of[pair[0]] == Personas.NONE && personas.of[pair[1]] != Personas.NONE)
        .forEach(pair -> described.put(links.entityOf(pair[0]), groupOf.get(personas.of[pair[1]])));

    for (int mention = 0; mention < links.size(); mention++) {
      int linked = links.entityOf(mention);
      int word = links.get(mention).span().first();
      Object key =
          !outline.isInBody(word)
              ? List.of(linked, word < outline.sections().get(0).span().length())
              : personas.of[mention] != Personas.NONE
                  ? surnames.bearer(mention)
                  : described.get(linked);
      if (key == groupOf(personas.narrator) && isToldOf(mention)) {
        key = List.of(linked);
      }
      if (key != null) {
        links.move(mention, entities.computeIfAbsent(key, unseen -> links.newEntity()));
      }
    }
    Map<Integer, Cast.Member> members = new HashMap<>();
    entities.forEach(
        (key, entity) -> {
          if (key instanceof Group group && group.member() != null) {
            members.put(entity, group.member());
          }
        });
    Set<Integer> narrators = new HashSet<>(Diaries.giveToTheirKeepers(links, outline, roles));
    Optional.ofNullable(entities.get(groupOf(personas.narrator))).ifPresent(narrators::add);
    return new Outcome(narrators, members);
  }

  /** The "she" of a story is not its teller, unless the user's cast says that one is both. */
  private boolean isToldOf(int mention) {
    Form form = links.get(mention).form();
    return (form == Form.HE || form == Form.SHE)
        && roles.stretchOf(mention) == Outline.NARRATION
        && personas.narrator.member == null;
  }

  /** Settles a bare surname or an office that several share, mention by mention. */
  private final class SharedSurnames {
    private final Map<Persona, List<Group>> bearers = new HashMap<>();
    private final Map<Persona, Group> meant = new HashMap<>();
    private final Map<Group, Integer> lastNamed = new HashMap<>();

    Group bearer(int mention) {
      Persona persona = personas.all.get(personas.of[mention]);
      int word = links.get(mention).span().first();
      if (personas.naming.get(mention)) {
        meant.put(
            persona,
            bearers.computeIfAbsent(persona, this::bearersOf).stream()
                .filter(
                    group ->
                        lastNamed.containsKey(group)
                            && word - lastNamed.get(group) < BEARER_IN_MIND)
                .max(Comparator.comparing(lastNamed::get))
                .orElse(groupOf(persona)));
        lastNamed.put(meant.get(persona), word);
      }
      return meant.getOrDefault(persona, groupOf(persona));
    }

    private List<Group> bearersOf(Persona bare) {
      Name name = bare.name;
      if (name == null
          || !name.title().isEmpty()
          || name.words().size() > 1
          || groupOf(bare).personas.size() > 1
          || bare.member != null
          || !bare.isPerson()) {
        return List.of();
      }
      List<Group> found =
          scorer.likeness().namesakes(bare).stream()
              .filter(
                  other ->
                      other.name != null
                          && other.isPerson()
                          && (Likeness.holds(other.name, name)
                              || (name.lastWord().equals(other.surname())
                                  && (other.gender() == Form.SHE) == (bare.gender() == Form.SHE))))
              .map(Joiner.this::groupOf)
              .distinct()
              .toList();
      return found.size() > 1 && bare.uses <= found.stream().mapToInt(Group::uses).sum()
          ? found
          : List.of();
    }
  }

  private Group groupOf(Persona persona) {
    return groupOf.get(persona.number);
  }

  private void absorbUnlessListed(Group kept, Group gone) {
    if (kept.member() == null || gone.member() == null) {
      absorb(kept, gone);
    }
  }

  private void absorb(Group kept, Group gone) {
    if (kept == gone) {
      return;
    }
    kept.personas.addAll(gone.personas);
    gone.personas.forEach(persona -> groupOf.set(persona.number, kept));
    gone.partners.forEach(
        (third, tally) -> {
          third.partners.remove(gone);
          if (third != kept) {
            tally(kept, third).add(tally);
          }
        });
    gone.partners.clear();
  }

  private static Encounters.Tally tally(Group one, Group other) {
    Encounters.Tally tally = one.partners.computeIfAbsent(other, first -> new Encounters.Tally());
    other.partners.put(one, tally);
    return tally;
  }
}
