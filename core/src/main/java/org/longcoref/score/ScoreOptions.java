package org.longcoref.score;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** What is left out before scoring. Start from {@link #DEFAULT}, which leaves out nothing. */
public record ScoreOptions(Singletons singletons, Mentions mentions) implements Serializable {
  public static final ScoreOptions DEFAULT = new ScoreOptions(Singletons.KEEP, Mentions.ALL);

  /** Whether entities of one mention count, on both sides. */
  public enum Singletons {
    KEEP,
    DROP
  }

  /** Which of the response's mentions count. They are chosen before singletons are dropped. */
  public enum Mentions {
    ALL,
    IN_KEY
  }

  /**
   * Keys made to leave singletons out still have a stray one, so under 1% of the entities counts as
   * none.
   */
  public static ScoreOptions following(Collection<LabelledDocument> key) {
    List<List<Span>> entities =
        key.stream().flatMap(labelled -> labelled.clusters().stream()).toList();
    long singletons = entities.stream().filter(mentions -> mentions.size() == 1).count();
    return 100 * singletons < entities.size() ? DEFAULT.withoutSingletons() : DEFAULT;
  }

  /** For keys that mark no singletons, as OntoNotes does. */
  public ScoreOptions withoutSingletons() {
    return new ScoreOptions(Singletons.DROP, mentions);
  }

  /** For keys that mark only some entities, such as a book's main characters. */
  public ScoreOptions withKeyMentionsOnly() {
    return new ScoreOptions(singletons, Mentions.IN_KEY);
  }
}
