package org.longcoref.mention;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Span;

/**
 * A candidate, with what can be read off its words and their place.
 *
 * @param number its place among the document's mentions
 * @param text a hash of its lower-case words
 * @param lastWord a hash of the last of them
 * @param phrase what else its words show
 * @param capitals hashes of its first capitalised words, less titles
 */
public record Mention(
    Candidate candidate,
    int number,
    int sentence,
    Form form,
    int text,
    int lastWord,
    Phrasing phrase,
    List<Integer> capitals,
    @Nullable Name name,
    Voice voice) {

  /**
   * In whose words a mention stands.
   *
   * @param turns how many quotations have begun or ended before it
   * @param speaker the sentence's speaker in the input, in lower case
   * @param tag for a quoted mention, the "Tom" of the "said Tom" that goes with its quotation
   * @param isTag whether it is such a "Tom" itself
   */
  public record Voice(
      int turns, boolean quoted, @Nullable String speaker, @Nullable Mention tag, boolean isTag) {}

  public Span span() {
    return candidate.span();
  }

  /** Whether this is an "I" of the one who tells the story. */
  public boolean isNarrator() {
    return form == Form.I && !voice.quoted && voice.speaker == null;
  }

  /** HE or SHE where its title shows that, and otherwise its form. */
  public Form agreement() {
    return name != null && name.gender() != null ? name.gender() : form;
  }

  Mention with(Voice other) {
    return new Mention(
        candidate, number, sentence, form, text, lastWord, phrase, capitals, name, other);
  }
}
