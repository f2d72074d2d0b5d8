package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Name;

/** Named entities that are taken for one, and what their names say of it. */
final class Persona {
  /** These go with a given name; other titles go with a surname. */
  private static final Set<String> WITH_GIVEN_NAME =
      Set.of(
          "sir",
          "dame",
          "aunt",
          "uncle",
          "cousin",
          "master",
          "king",
          "queen",
          "prince",
          "princess",
          "don",
          "brother",
          "sister");

  private static final Set<String> MARRIED = Set.of("mrs", "lady", "madame");

  final List<Entity> entities = new ArrayList<>();
  final List<NameIndex.Entry> entries = new ArrayList<>();

  void add(NameIndex.Entry entry) {
    entries.add(entry);
    if (!entities.contains(entry.entity)) {
      entities.add(entry.entity);
    }
  }

  int uses() {
    return entries.stream().mapToInt(entry -> entry.uses).sum();
  }

  /** How often it is named in a speech tag. */
  int tags() {
    return entries.stream().mapToInt(entry -> entry.tags).sum();
  }

  /** Its names, less any so rare beside the rest that it may be a slip. */
  List<Name> names() {
    int most = entries.stream().mapToInt(entry -> entry.uses).max().orElse(0);
    return entries.stream()
        .filter(entry -> entry.uses > 1 || most < 20)
        .map(entry -> entry.name)
        .toList();
  }

  /** Whether it has no surname, and is named mostly to its face. */
  boolean isPetName() {
    return surnames().isEmpty()
        && 2 * entries.stream().mapToInt(entry -> entry.addresses).sum() > uses();
  }

  /** Which of he, she, it and they its most mentioned entity is. */
  @Nullable Form agreement() {
    Form found = null;
    int most = 0;
    for (Entity entity : entities) {
      Form own = entity.settledAgreement() != null ? entity.settledAgreement() : entity.agreement();
      if (own != null && entity.mentionCount() > most) {
        found = own;
        most = entity.mentionCount();
      }
    }
    return found;
  }

  boolean isPerson() {
    return agreement() == Form.HE || agreement() == Form.SHE;
  }

  /** Whether every name of it is a wife's, which hides the name that she was born with. */
  boolean hasOnlyMarriedNames() {
    return names().stream().allMatch(Persona::isMarried);
  }

  static boolean isMarried(Name name) {
    return MARRIED.contains(name.title());
  }

  /** Its surnames, less those that come with a marriage. */
  Set<String> surnames() {
    Set<String> surnames = new HashSet<>();
    Set<String> given = firstWords();
    for (Name name : names()) {
      boolean titled =
          !name.title().isEmpty()
              && !WITH_GIVEN_NAME.contains(name.title())
              && !given.contains(name.lastWord());
      if (!isMarried(name) && (name.words().size() > 1 || titled)) {
        surnames.add(name.lastWord());
      }
    }
    return surnames;
  }

  /** A bare word is taken for a given name unless it is known as a surname. */
  Set<String> givenNames() {
    Set<String> given = firstWords();
    Set<String> surnames = surnames();
    for (Name name : names()) {
      if (!isMarried(name) && !name.isOffice() && !surnames.contains(name.lastWord())) {
        given.add(name.lastWord());
      }
    }
    return given;
  }

  private Set<String> firstWords() {
    Set<String> words = new HashSet<>();
    for (NameIndex.Entry entry : entries) {
      if (entry.name.words().size() > 1 && !isMarried(entry.name)) {
        words.add(entry.name.words().get(0));
      }
    }
    return words;
  }
}
