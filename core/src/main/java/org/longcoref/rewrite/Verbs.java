package org.longcoref.rewrite;

import java.util.Map;
import java.util.Set;
import org.longcoref.text.WordList;

/**
 * What rewriting needs to know of English verbs. All are in lower case, with straight apostrophes.
 */
final class Verbs {
  /** Their forms after one person's name. */
  private static final Map<String, String> AUXILIARIES =
      Map.of(
          "am", "is", "are", "is", "were", "was", "have", "has", "do", "does", "'m", "is", "'re",
          "is", "'ve", "has");

  private static final Set<String> OTHER_AUXILIARIES =
      WordList.of(
          "is was has had does did can could will would shall should may might must ought ca wo sha 'll");

  /** Those that are spelled as in the present are grammatical after a name as they stand. */
  private static final Set<String> PAST =
      WordList.of(
          """
      arose ate awoke became began bent bet bit blew bore bought broke brought built burst came cast caught chose clung cost crept cut dealt drank drew dreamt drove dug fed fell felt fled flew flung forbade forgave forgot fought found froze gave got grew heard held hid hit hung hurt kept knelt knew laid lay learnt led left lent let lit lost made meant met mistook overheard oversaw overtook paid put quit ran rang read rebuilt rewrote rode rose said sang sank sat saw sent set shook shone shot shut slept slid sold sought spent split spoke sprang spread stole stood strode struck stuck swam swept swore swung taught thought threw told took tore understood undertook upset went wept withdrew woke won wore wrote
      """);

  private static final Set<String> PRESENT_IN_ED =
      WordList.of("need feed proceed succeed exceed bleed breed speed heed embed shred");

  private Verbs() {}

  static boolean isAuxiliary(String word) {
    return AUXILIARIES.containsKey(word) || OTHER_AUXILIARIES.contains(word);
  }

  /** Whether it stays the same whatever its subject. */
  static boolean suitsAnySubject(String verb) {
    return OTHER_AUXILIARIES.contains(verb)
        || PAST.contains(verb)
        || (verb.endsWith("ed") && !PRESENT_IN_ED.contains(verb));
  }

  static String inThirdPerson(String verb) {
    if (AUXILIARIES.containsKey(verb) || suitsAnySubject(verb)) {
      return AUXILIARIES.getOrDefault(verb, verb);
    }
    return verb.matches(".*(s|x|z|ch|sh|o)")
        ? verb + "es"
        : verb.matches(".*[^aeiou]y") ? verb.substring(0, verb.length() - 1) + "ies" : verb + "s";
  }
}
