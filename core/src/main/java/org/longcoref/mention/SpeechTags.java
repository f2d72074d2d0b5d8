package org.longcoref.mention;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.longcoref.mention.Mention.Voice;
import org.longcoref.text.Document;

/**
 * Finds the "Tom" of "said Tom". Mentions are linked in order, so without this an "I" would be
 * linked before its speaker is seen. A tag is a guess, and the scorer learns how far to trust it.
 */
final class SpeechTags {
  /** Room for a verb, or for "said the". */
  private static final int MAX_WORDS_AFTER_MARK = 2;

  /** Speech that resumes after "said Tom, with a sigh." is still his. */
  private static final int MAX_INTERRUPTION = 25;

  private SpeechTags() {}

  static List<Mention> attach(List<Mention> mentions, Wording wording) {
    Map<Integer, Mention> tags = byQuotation(mentions, wording);
    if (tags.isEmpty()) {
      return mentions;
    }
    Set<Integer> tagNumbers = new HashSet<>();
    tags.values().forEach(tag -> tagNumbers.add(tag.number()));

    List<Mention> tagged = new ArrayList<>(mentions.size());
    for (Mention mention : mentions) {
      Voice voice = mention.voice();
      Mention tag = voice.quoted() ? tags.get(voice.turns()) : null;
      tagged.add(
          mention.with(
              new Voice(
                  voice.turns(),
                  voice.quoted(),
                  voice.speaker(),
                  tag,
                  tagNumbers.contains(mention.number()))));
    }
    return tagged;
  }

  /** A quotation is known by the number of turns before its words. */
  private static Map<Integer, Mention> byQuotation(List<Mention> mentions, Wording wording) {
    Document document = wording.document();
    Map<Integer, Mention> tags = new HashMap<>();
    for (Mention mention : mentions) {
      if (mention.voice().quoted() || mention.form() == Form.IT) {
        continue;
      }
      int turns = mention.voice().turns();
      int closed = wording.quotations().turn(turns - 1);
      int opens = wording.quotations().turn(turns);
      if (follows(mention, wording)
          && tags.merge(
                      turns - 1,
                      mention,
                      (known, next) -> known.voice().turns() < turns ? next : known)
                  .number()
              == mention.number()) {
        if (opens >= 0 && opens - closed <= MAX_INTERRUPTION) {
          tags.put(turns + 1, mention);
        }
      } else if (opens > 0
          && document.sentenceOf(opens) == mention.sentence()
          && introduces(wording, opens)) {
        tags.putIfAbsent(turns + 1, mention);
      }
    }
    return tags;
  }

  private static boolean follows(Mention mention, Wording wording) {
    int closed = wording.quotations().turn(mention.voice().turns() - 1);
    return closed > 0
        && mention.span().first() - closed <= MAX_WORDS_AFTER_MARK
        && runsOn(wording, closed);
  }

  /** Whether the sentence goes on after this closing mark. */
  private static boolean runsOn(Wording wording, int mark) {
    String before = wording.form(mark - 1);
    Document document = wording.document();
    return before.equals(",")
        || (!before.equals(".") && document.sentenceOf(mark) == document.sentenceOf(mark + 1));
  }

  private static boolean introduces(Wording wording, int mark) {
    return Set.of(",", ":", "--").contains(wording.form(mark - 1));
  }
}
