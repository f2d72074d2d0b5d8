package org.longcoref.mention;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.WordList;

/** What a common noun says of whom it describes. */
public final class Nouns {
  private static final Set<String> MEN =
      WordList.of(
          "man boy lad fellow gentleman husband son nephew grandson boyfriend dad priest monk waiter");
  private static final Set<String> WOMEN =
      WordList.of(
          "woman girl lass wife daughter niece granddaughter girlfriend mum mom maid nun waitress actress");

  private Nouns() {}

  /** HE, SHE or null, for a short description such as "my aunt" or "the old man". */
  public static @Nullable Form genderOf(String description) {
    if (description.matches(".* (?:of|in|with|for|to|at|on|from|and) .*")) {
      return null;
    }
    String noun = description.substring(description.lastIndexOf(' ') + 1);
    return MEN.contains(noun) ? Form.HE : WOMEN.contains(noun) ? Form.SHE : Titles.gender(noun);
  }
}
