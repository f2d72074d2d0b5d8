package org.longcoref.mention;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mention's pronoun, or else whether it ends in a capitalised word. Weights depend on the order.
 */
@SuppressWarnings("EnumOrdinal")
public enum Form {
  I("i me my mine myself"),
  YOU("you your yours yourself yourselves thou thee thy thine ye"),
  HE("he him his himself"),
  SHE("she her hers herself"),
  IT("it its itself"),
  WE("we us our ours ourselves"),
  THEY(
      "they them their theirs themselves themself xe xem xyr xyrs xemself ze zie zir zirs hir hirs zirself hirself"),
  CAPITALISED(""),
  OTHER("");

  public static final int COUNT = 9;

  private static final Map<String, Form> PRONOUNS = new HashMap<>();

  static {
    for (Form form : values()) {
      for (String word : form.words.split(" ", -1)) {
        PRONOUNS.put(word, form);
      }
    }
    PRONOUNS.remove("");
  }

  private final String words;

  Form(String words) {
    this.words = words;
  }

  /** The pronoun that a lower-case word is a case of, if any. */
  public static @Nullable Form ofPronoun(String word) {
    return PRONOUNS.get(word);
  }

  public boolean isPronoun() {
    return !words.isEmpty();
  }

  /** Its row in the tables of features. */
  public int index() {
    return ordinal();
  }
}
