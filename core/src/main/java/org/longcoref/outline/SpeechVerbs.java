package org.longcoref.outline;

import java.util.Set;
import org.longcoref.text.WordList;

/** The verbs of speech tags. */
public final class SpeechVerbs {
  private static final Set<String> REPLYING =
      WordList.of(
          "answered replied responded retorted rejoined returned agreed assented objected protested interrupted interposed echoed admitted answers replies");
  private static final Set<String> GOING_ON =
      WordList.of(
          "added continued pursued resumed persisted concluded proceeded went adds continues");
  private static final Set<String> OTHERS =
      WordList.of(
          """
      said says say saying asked asks asking told tells cried cries crying exclaimed exclaiming whispered whispers shouted shouts
      murmured muttered observed remarked inquired enquired demanded called began repeated declared suggested
      explained urged insisted pleaded begged laughed sighed gasped groaned growled grumbled snapped screamed
      shrieked yelled roared stammered faltered sobbed announced ejaculated ventured commented thought mused
      queried questioned confessed commanded ordered warned breathed drawled hissed snarled sneered panted
      moaned wailed mumbled grunted chuckled quoth wrote writes stated states noted notes argued recalled
      testified tweeted explains spoke broke put remonstrated expostulated reflected bawled blurted
      """);
  private static final Set<String> SUBJECTS = WordList.of("he she they");

  private SpeechVerbs() {}

  /** Takes lower case, as the others do. */
  public static boolean isOne(String word) {
    return OTHERS.contains(word) || isReplying(word) || isGoingOn(word);
  }

  public static boolean isReplying(String word) {
    return REPLYING.contains(word);
  }

  public static boolean isGoingOn(String word) {
    return GOING_ON.contains(word);
  }

  /**
   * The first word of the first "said Tom" or "she asked" that follows a pause, before {@code
   * limit}; or -1.
   */
  static int firstTag(Marks marks, int from, int limit) {
    for (int word = from + 1; word + 1 < limit; word++) {
      if (!(marks.isPause(word - 1) || marks.isMark(word - 1)) || marks.first(word - 1) == '.') {
        continue;
      }
      int verb = word;
      while (verb < Math.min(limit - 1, word + 3)
          && marks.isCapitalised(verb)
          && !marks.lower(verb).equals("i")) {
        verb++;
      }
      verb += verb == word && SUBJECTS.contains(marks.lower(word)) ? 1 : 0;
      boolean inverted =
          verb == word
              && (marks.isCapitalised(word + 1)
                  || SUBJECTS.contains(marks.lower(word + 1))
                  || Set.of("the", "his", "her").contains(marks.lower(word + 1)));
      boolean complete =
          verb > word
              && (verb + 1 == limit
                  || marks.isPause(verb + 1)
                  || marks.lower(verb + 1).matches(".*ly|to|in|with"));
      if ((inverted || complete)
          && isOne(marks.lower(verb))
          && !marks.lower(verb).matches("put|broke|went|called|say|.*ing")) {
        return word;
      }
    }
    return -1;
  }
}
