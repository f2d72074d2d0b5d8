package org.longcoref.outline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * A document's sections and paragraphs, and the stretches of it that are in someone's own voice. It
 * needs no model.
 */
public final class Outline {
  /** In place of a stretch's number. */
  public static final int NARRATION = -1;

  private final Marks marks;
  private final Paragraphs paragraphs;
  private final List<Stretch> stretches = new ArrayList<>();
  private final List<Integer> parents = new ArrayList<>();
  private final int[] firsts;
  private final List<Section> sections;

  public Outline(Document document) {
    marks = new Marks(document);
    paragraphs = new Paragraphs(document);
    sections = Sections.of(document, paragraphs);
    List<Stretch> all = new ArrayList<>(GivenTurns.in(marks, paragraphs));
    Letters letters = new Letters(marks, paragraphs);
    DashedSpeech.in(marks, paragraphs).stream()
        .filter(speech -> document.speaker(document.sentenceOf(speech.span().first())) == null)
        .forEach(all::add);
    MarkedSpeech.in(marks, paragraphs).forEach(speech -> all.add(letters.signed(speech)));
    BitSet quoted = new BitSet();
    all.forEach(stretch -> quoted.set(stretch.span().first(), stretch.span().last() + 1));
    all.addAll(letters.unquoted(quoted));
    all.sort(Comparator.comparing(Stretch::span, Span.OUTER_FIRST));
    all.forEach(this::addUnlessItCrosses);
    firsts = stretches.stream().mapToInt(stretch -> stretch.span().first()).toArray();
  }

  public Marks marks() {
    return marks;
  }

  public Paragraphs paragraphs() {
    return paragraphs;
  }

  /** In order. They cover every word, or there are none. */
  public List<Section> sections() {
    return sections;
  }

  /** Whether a word lies in neither the front matter nor the back matter. */
  public boolean isInBody(int word) {
    return sections.isEmpty()
        || Stream.of(sections.get(0), sections.get(sections.size() - 1))
            .noneMatch(
                edge ->
                    edge.kind() != Section.Kind.CHAPTER
                        && edge.span().first() <= word
                        && word <= edge.span().last());
  }

  /** In order, each before those within it. */
  public List<Stretch> stretches() {
    return stretches;
  }

  /** The number of the stretch that holds this one. */
  public int parentOf(int stretch) {
    return parents.get(stretch);
  }

  /** The number of the innermost stretch that holds a word. */
  public int stretchOf(int word) {
    int at = Arrays.binarySearch(firsts, word);
    at = at >= 0 ? at : -at - 2;
    while (at + 1 < firsts.length && firsts[at + 1] == word) {
      at++;
    }
    return holding(word, at);
  }

  private int holding(int word, int latest) {
    int at = latest;
    while (at != NARRATION && stretches.get(at).span().last() < word) {
      at = parents.get(at);
    }
    return at;
  }

  private void addUnlessItCrosses(Stretch stretch) {
    int parent = holding(stretch.span().first(), stretches.size() - 1);
    Span around = parent == NARRATION ? null : stretches.get(parent).span();
    if (around == null || (around.contains(stretch.span()) && !around.equals(stretch.span()))) {
      stretches.add(stretch);
      parents.add(parent);
    }
  }
}
