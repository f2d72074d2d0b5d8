package org.longcoref.cast;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Name;
import org.longcoref.text.WordList;

/** Whoever goes by one name, or tells the story. At first each is taken for a different person. */
final class Persona {
  /** These go with a given name; other titles go with a surname. */
  private static final Set<String> WITH_GIVEN_NAME =
      WordList.of(
          "sir dame aunt auntie uncle cousin master king queen prince princess don brother sister");

  final int number;

  /** Null for the narrator, and for a description that the user's cast lists. */
  final @Nullable Name name;

  final int[] forms = new int[Form.COUNT];

  /** The linker's entity in which its name is first met. */
  int linked;

  /** Its row of the user's cast, if it has one. */
  Cast.@Nullable Member member;

  /** Whether the text states it as another name of someone, such as one at birth. */
  boolean isAlias;

  int uses;
  int narrated;
  int called;
  int tags;
  int things;
  int people;

  Persona(int number, @Nullable Name name) {
    this.number = number;
    this.name = name;
  }

  /** HE or SHE, if its title or its pronouns say so. */
  @Nullable Form gender() {
    int he = forms[Form.HE.index()];
    int she = forms[Form.SHE.index()];
    return name != null && name.gender() != null
        ? name.gender()
        : he > 2 * she ? Form.HE : she > 2 * he ? Form.SHE : null;
  }

  /** A few pronouns may all be the linker's mistakes. */
  @Nullable Form sureGender() {
    return (name != null && name.gender() != null)
            || forms[Form.HE.index()] + forms[Form.SHE.index()] >= 4
        ? gender()
        : null;
  }

  boolean isPerson() {
    return 2 * things <= uses
        && (gender() != null
            || tags + called > 0
            || (name != null && (!name.title().isEmpty() || name.isOffice())));
  }

  /** Null unless the form of the name shows that it has one. */
  @Nullable String surname() {
    boolean has =
        name != null
            && !name.isOffice()
            && (name.words().size() > 1
                || (!name.title().isEmpty() && !WITH_GIVEN_NAME.contains(name.title())));
    return has && name != null ? name.lastWord() : null;
  }
}
