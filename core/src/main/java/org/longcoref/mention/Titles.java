package org.longcoref.mention;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.WordList;

/**
 * The words that stand before a name and are no part of it. Titles are in lower case, without a
 * stop.
 */
final class Titles {
  private static final Set<String> MALE =
      WordList.of(
          "mr sir lord master monsieur herr signor senor señor don king prince duke count earl baron squire uncle brother father grandfather grandpa papa emperor marquis marquess comte viscount");
  private static final Set<String> FEMALE =
      WordList.of(
          "mrs miss ms lady dame madame mademoiselle frau fraulein fräulein signora senora señora donna queen princess duchess countess baroness aunt auntie sister mother grandmother grandma granny mamma widow mistress empress marquise comtesse");
  private static final Set<String> EITHER =
      WordList.of(
          "dr professor captain colonel major general admiral lieutenant sergeant corporal commander judge justice inspector detective constable officer reverend bishop cardinal parson deacon cousin president senator governor mayor minister secretary chancellor comrade citizen nurse vicar rector sheriff superintendent");
  private static final Set<String> ALSO_NAMES =
      WordList.of("Earl Duke King Prince Baron Bishop Judge Major Don");
  private static final Map<String, String> SPELLINGS = new HashMap<>();

  static {
    for (String pair :
        WordList.of(
            "mister=mr missus=mrs missis=mrs doctor=dr prof=professor capt=captain col=colonel gen=general lt=lieutenant sgt=sergeant rev=reverend mme=madame madam=madame mlle=mademoiselle sen=senator gov=governor")) {
      SPELLINGS.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
  }

  private Titles() {}

  /** The usual spelling of the title that a word is, if it is one. */
  static @Nullable String of(String word) {
    String title = SPELLINGS.getOrDefault(word, word);
    return gender(title) != null || EITHER.contains(title) ? title : null;
  }

  /** Takes the word as it is written, since a name has its capital. */
  static boolean isAlsoAName(String word) {
    return ALSO_NAMES.contains(word);
  }

  static @Nullable Form gender(String title) {
    return MALE.contains(title) ? Form.HE : FEMALE.contains(title) ? Form.SHE : null;
  }
}
