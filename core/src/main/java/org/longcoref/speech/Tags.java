package org.longcoref.speech;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.outline.Marks;
import org.longcoref.outline.Outline;
import org.longcoref.outline.SpeechVerbs;
import org.longcoref.speech.Roles.Role;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/**
 * Finds the "Tom" of the "said Tom" that follows or interrupts a speech, or of the "Tom said," or
 * "Tom's answer was" before it.
 */
public final class Tags {
  /**
   * A speech of the narration.
   *
   * @param tag a mention's number, or -1
   */
  public record Tagged(Span span, int tag, int firstParagraph, int lastParagraph) {
    /**
     * As a reply does: within so many words, and in a paragraph of its own unless the text has
     * none.
     */
    public boolean followsAtOnce(Tagged earlier, int words) {
      return span.first() - earlier.span.last() < words
          && (firstParagraph > earlier.lastParagraph || firstParagraph == 0);
    }
  }

  private static final Set<String> SAYINGS =
      WordList.of("words answer reply response question remark comment message cry advice verdict");
  private static final Set<String> COPULAS = WordList.of("was were is are");
  private static final Set<String> ARTICLES = WordList.of("a an the");

  private Tags() {}

  public static List<Tagged> of(Links links, Outline outline, Roles roles) {
    List<Integer> outermost =
        IntStream.range(0, outline.stretches().size())
            .filter(stretch -> outline.parentOf(stretch) == Outline.NARRATION)
            .boxed()
            .toList();
    return Speech.of(outermost, outline).stream()
        .map(
            speech ->
                new Tagged(
                    speech.span(),
                    of(speech, links, outline, roles),
                    outline.paragraphs().of(speech.span().first()),
                    outline.paragraphs().of(speech.span().last())))
        .toList();
  }

  static int of(Speech speech, Links links, Outline outline, Roles roles) {
    int parent = outline.parentOf(speech.parts().get(0));
    Marks marks = outline.marks();
    for (int part : speech.parts()) {
      Span span = outline.stretches().get(part).span();
      int mention = links.firstFrom(span.last() + 1);
      if (mention == links.size()
          || roles.stretchOf(mention) != parent
          || outline.paragraphs().of(links.get(mention).span().first())
              != outline.paragraphs().of(span.last())) {
        continue;
      }
      int gap = links.get(mention).span().first() - span.last() - 1;
      char end = marks.first(marks.isMark(span.last()) ? span.last() - 1 : span.last());
      Role role = roles.of(mention);
      boolean runsOn = end == ',' || !marks.isCapitalised(span.last() + 1);
      boolean acts =
          runsOn
              && gap <= 1
              && role != Role.POSSESSOR
              && role != Role.OBJECT
              && links.get(mention).form() != Form.IT;
      if (gap <= 3 && (end != '.' || runsOn) && (role == Role.SAYS || acts)) {
        return mention;
      }
    }
    int first = speech.span().first();
    if (first == 0) {
      return -1;
    }
    int owner = ownerOfSaying(first, links, marks, roles);
    if (owner >= 0 && roles.stretchOf(owner) == parent) {
      return owner;
    }
    if (!(",:".indexOf(marks.first(first - 1)) >= 0 || SpeechVerbs.isOne(marks.lower(first - 1)))) {
      return -1;
    }
    int earliest = firstInSentenceOf(first - 1, links);
    for (int mention = links.firstFrom(first) - 1;
        mention >= earliest && roles.stretchOf(mention) == parent;
        mention--) {
      if (roles.of(mention) == Role.SAYS) {
        return mention;
      }
    }
    return -1;
  }

  /** The "her" of "her only answer was" before the speech that begins at a word; or -1. */
  private static int ownerOfSaying(int first, Links links, Marks marks, Roles roles) {
    int copula = first - (marks.isWord(first - 1) ? 1 : 2);
    int saying = copula - 1;
    if (!COPULAS.contains(marks.lower(copula))
        || !SAYINGS.contains(marks.lower(saying))
        || ARTICLES.contains(marks.lower(saying - 1))
        || ARTICLES.contains(marks.lower(saying - 2))) {
      return -1;
    }
    return IntStream.range(firstInSentenceOf(saying, links), links.firstFrom(saying))
        .filter(mention -> roles.of(mention) == Role.POSSESSOR)
        .filter(mention -> links.get(mention).span().last() >= saying - 3)
        .max()
        .orElse(-1);
  }

  private static int firstInSentenceOf(int word, Links links) {
    return links.firstFrom(links.document().sentence(links.document().sentenceOf(word)).first());
  }
}
