package org.longcoref.cast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Name;

/** Personas that are taken for one person. */
final class Group {
  private static final int USES_THAT_SHOW_A_SLIP = 20;

  final List<Persona> personas = new ArrayList<>();

  /** Every group that it has met or resembles. */
  final Map<Group, Encounters.Tally> partners = new LinkedHashMap<>();

  Group(Persona first) {
    personas.add(first);
  }

  int sum(ToIntFunction<Persona> count) {
    return personas.stream().mapToInt(count).sum();
  }

  int uses() {
    return sum(persona -> persona.uses);
  }

  Cast.@Nullable Member member() {
    return personas.stream()
        .map(persona -> persona.member)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean narrates() {
    return personas.stream().anyMatch(persona -> persona.number == 0);
  }

  boolean isPerson() {
    return personas.stream().anyMatch(Persona::isPerson);
  }

  /**
   * Whether the model takes nearly every use of its names for no person or animal, and no pronouns
   * say otherwise.
   */
  boolean isThing() {
    return 4 * sum(persona -> persona.things) > 3 * uses() && gender() == null;
  }

  @Nullable Form gender() {
    Cast.Member member = member();
    if (member != null && (member.gender() == Form.HE || member.gender() == Form.SHE)) {
      return member.gender();
    }
    return personas.stream()
        .filter(persona -> persona.sureGender() != null)
        .max(Comparator.comparingInt(persona -> persona.uses))
        .map(Persona::sureGender)
        .orElse(null);
  }

  Set<String> surnames(boolean married) {
    return usual().stream()
        .filter(
            persona ->
                persona.name != null && persona.name.isMarried() == married && persona.isPerson())
        .map(Persona::surname)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** Less any so rare beside the rest that it may be a slip. */
  List<Persona> usual() {
    int most = personas.stream().mapToInt(persona -> persona.uses).max().orElse(0);
    return personas.stream()
        .filter(persona -> persona.uses > 1 || most < USES_THAT_SHOW_A_SLIP)
        .toList();
  }

  /** Less its aliases, which need not agree with its other names. */
  List<Name> ownNames() {
    return usual().stream()
        .filter(persona -> !persona.isAlias)
        .map(persona -> persona.name)
        .filter(Objects::nonNull)
        .toList();
  }

  List<Name> names() {
    return usual().stream().map(persona -> persona.name).filter(Objects::nonNull).toList();
  }
}
