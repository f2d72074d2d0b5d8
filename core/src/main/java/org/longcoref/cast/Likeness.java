package org.longcoref.cast;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Name;
import org.longcoref.text.WordList;

/**
 * How two personas' names bear on their being one person, as named features. Weights depend on the
 * names.
 */
final class Likeness {
  static final String RIVALS = "share of rival bearers";

  /** A word that more names share says nothing of any two of them. */
  private static final int MOST_NAMESAKES = 100;

  private static final Set<String> RANKS =
      WordList.of("captain colonel major general admiral lieutenant sergeant corporal commander");

  private final Map<String, List<Persona>> byWord = new LinkedHashMap<>();

  private final Function<Persona, Group> groupOf;

  Likeness(List<Persona> personas, Function<Persona, Group> groupOf) {
    this.groupOf = groupOf;
    for (Persona persona : personas) {
      if (persona.name != null) {
        keysOf(persona.name)
            .forEach(
                word -> byWord.computeIfAbsent(word, unseen -> new ArrayList<>()).add(persona));
      }
    }
  }

  /** Those whose names share a word with its own, or hold the office that it is. */
  Set<Persona> namesakes(Persona persona) {
    Set<Persona> found = new LinkedHashSet<>();
    if (persona.name != null) {
      keysOf(persona.name)
          .forEach(
              word -> {
                List<Persona> sharing = byWord.getOrDefault(word, List.of());
                if (sharing.size() <= MOST_NAMESAKES) {
                  found.addAll(sharing);
                }
              });
    }
    found.remove(persona);
    return found;
  }

  /** Two titles that cannot be one person's, two given names, or a surname and its plural. */
  static boolean excludes(Name one, Name other) {
    Name.Relation relation = one.relationTo(other);
    boolean twoRanks =
        RANKS.contains(one.title())
            && RANKS.contains(other.title())
            && !one.title().equals(other.title());
    boolean family =
        (one.lastWord() + "s").equals(other.lastWord())
            || (other.lastWord() + "s").equals(one.lastWord());
    return family
        || relation == Name.Relation.RIVAL
        || (relation == Name.Relation.COMPATIBLE && twoRanks);
  }

  /** Null if neither name can be short for the other. */
  @Nullable Map<String, Double> ofVariants(Persona one, Persona other) {
    if (one.name == null
        || other.name == null
        || (one.name.relationTo(other.name) != Name.Relation.COMPATIBLE
            && !holds(one.name, other.name)
            && !holds(other.name, one.name))) {
      return null;
    }
    return fullness(one.name) <= fullness(other.name)
        ? ofVariants(one, one.name, other, other.name)
        : ofVariants(other, other.name, one, one.name);
  }

  private Map<String, Double> ofVariants(
      Persona shortOne, Name shorter, Persona longOne, Name longer) {
    String titles =
        shorter.title().isEmpty()
            ? "bare"
            : shorter.title().equals(longer.title())
                ? "same title"
                : shorter.isMarried()
                    ? "married"
                    : longer.title().isEmpty() ? "titled" : "other title";
    String cut =
        shorter.isOffice() && !longer.isOffice()
            ? "office"
            : shorter.words().equals(longer.words())
                ? "title"
                : shorter.lastWord().equals(longer.lastWord()) ? "surname" : "given name";
    Map<String, Double> features = new TreeMap<>(Map.of("variant", 1.0));
    if (!shortOne.isPerson()
        && !longOne.isPerson()
        && (shortOne.people == 0 || longOne.people == 0)) {
      features.put("thing " + cut, 1.0);
      return features;
    }
    features.put(cut, 1.0);
    features.put(cut + ", " + titles, 1.0);
    if (shorter.title().isEmpty()
        && !cut.equals("office")
        && !cut.equals("given name")
        && longOne.gender() == Form.SHE) {
      features.put(
          shortOne.gender() == Form.SHE ? "a woman's bare name" : "bare beside a woman's", 1.0);
    }
    if (longer.isMarried() && !shorter.isMarried() && !shorter.title().isEmpty()) {
      features.put("only the longer is married", 1.0);
    }
    int rivals =
        namesakes(shortOne).stream()
            .filter(
                third ->
                    third.name != null
                        && groupOf.apply(third) != groupOf.apply(longOne)
                        && groupOf.apply(third) != groupOf.apply(shortOne)
                        && fullness(third.name) > fullness(shorter)
                        && (third.name.relationTo(shorter) == Name.Relation.COMPATIBLE
                            || holds(third.name, shorter))
                        && (excludes(third.name, longer)
                            || third.name.relationTo(longer) == Name.Relation.UNRELATED)
                        && (shorter.title().isEmpty() || !groupOf.apply(third).isThing())
                        && couldBeCalled(third, shortOne, shorter))
            .map(groupOf)
            .distinct()
            .mapToInt(Group::uses)
            .sum();
    features.put(RIVALS, (double) rivals / (rivals + groupOf.apply(longOne).uses()));
    features.put("has a rival bearer", rivals > 0 ? 1.0 : 0);
    return features;
  }

  /** A bare surname is a man's, unless the pronouns or the linker say otherwise. */
  private boolean couldBeCalled(Persona bearer, Persona shortOne, Name shorter) {
    boolean bareSurname = shorter.title().isEmpty() && shorter.lastWord().equals(bearer.surname());
    Form gender =
        shortOne.sureGender() != null ? shortOne.sureGender() : bareSurname ? Form.HE : null;
    List<Form> shown =
        (bareSurname && gender == Form.SHE ? groupOf.apply(bearer).personas : List.of(bearer))
            .stream().map(Persona::gender).filter(Objects::nonNull).toList();
    return shown.isEmpty()
        || gender == null
        || shown.contains(gender)
        || (bearer.linked == shortOne.linked && shortOne.sureGender() == null);
  }

  /**
   * Whether a name begins with the office that the other is, as "Dr. Wu" does with "the Doctor".
   */
  static boolean holds(Name name, Name office) {
    return office.isOffice() && !name.title().isEmpty() && name.title().equals(office.asTitle());
  }

  private static int fullness(Name name) {
    return name.isOffice() ? 0 : 2 * name.words().size() + (name.title().isEmpty() ? 0 : 1);
  }

  private static Set<String> keysOf(Name name) {
    Set<String> keys =
        new LinkedHashSet<>(name.isOffice() ? List.of(name.asTitle()) : name.words());
    if (!name.title().isEmpty() && !name.title().matches("mrs?|miss")) {
      keys.add(name.title());
    }
    return keys;
  }
}
