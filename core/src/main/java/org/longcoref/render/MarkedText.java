package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * A document's text as HTML, with a span around each mention.
 *
 * <p>Paragraphs are grouped in sections, which the browser lays out only when they come into view.
 * That is what keeps a long novel quick.
 */
final class MarkedText {
  private static final Pattern LINE_END = Pattern.compile("\\r*+\\n|\\R");
  private static final int COLOURS = 12;
  private static final int SECTION_CHARACTERS = 4_000;

  /** A mention of the entity at a rank. */
  private record Mark(Span span, int rank, String style) {}

  private final Document document;
  private final Writer out;
  private final BitSet wrapped;
  private final List<Mark> open = new ArrayList<>();

  private int paragraphStart;
  private int sectionStart;

  private MarkedText(Document document, Writer out) {
    this.document = document;
    this.out = out;
    this.wrapped = WrappedLines.in(document.text());
  }

  static void write(Document document, List<Cluster> ranked, Map<Integer, String> tags, Writer out)
      throws IOException {
    List<Mark> marks = new ArrayList<>();
    for (int index = 0; index < ranked.size(); index++) {
      int rank = index;
      Cluster cluster = ranked.get(rank);
      String style = cluster.mentions().size() == 1 ? "m once" : "m " + colour(rank);
      cluster.mentions().forEach(mention -> marks.add(new Mark(mention.span(), rank, style)));
    }
    marks.sort(Comparator.comparing(Mark::span, Span.OUTER_FIRST));
    new MarkedText(document, out).write(marks, tags);
  }

  static String colour(int rank) {
    return "c" + rank % COLOURS + (rank < COLOURS ? "" : " minor");
  }

  private void write(List<Mark> marks, Map<Integer, String> tags) throws IOException {
    out.write("<section><p dir=auto>");
    int next = 0;
    for (int word = 0; word < document.wordCount(); word++) {
      if (word > 0) {
        writeGapBefore(word);
      }
      out.write(tags.getOrDefault(word, ""));
      for (; next < marks.size() && marks.get(next).span().first() == word; next++) {
        open(marks.get(next), "");
      }
      out.write(Html.escape(document.word(word)));
      closeAt(word);
    }
    out.write("</p></section>");
  }

  private void open(Mark mark, String moreStyle) throws IOException {
    out.write("<span class=\"" + mark.style() + moreStyle + "\" data-e=" + mark.rank() + ">");
    open.add(mark);
  }

  /** Elements must nest, so a mention that crosses the end of another goes on in a second span. */
  private void closeAt(int word) throws IOException {
    int outermost = 0;
    while (outermost < open.size() && open.get(outermost).span().last() > word) {
      outermost++;
    }
    List<Mark> closed = List.copyOf(open.subList(outermost, open.size()));
    open.subList(outermost, open.size()).clear();
    out.write("</span>".repeat(closed.size()));
    for (Mark mark : closed) {
      if (mark.span().last() > word) {
        open(mark, " rest");
      }
    }
  }

  private void writeGapBefore(int word) throws IOException {
    String gap = gapBefore(word);
    int at = document.begin(word);
    long lineEnds = lineEnds(gap);
    boolean reflows = lineEnds == 1 && wrapped.get(at) && !startsTurn(word);
    boolean overlong = at - paragraphStart > 4 * SECTION_CHARACTERS && startsSentence(word);
    String indent = lineEnds == 0 ? "" : gap.replaceFirst("(?s).*\\R", "");
    if (open.isEmpty() && (lineEnds > 1 || (lineEnds == 1 && !reflows) || overlong)) {
      boolean newSection = at - sectionStart > SECTION_CHARACTERS;
      out.write(newSection ? "</p></section>\n<section>" : "</p>\n");
      out.write(lineEnds > 1 || startsTurn(word) ? "<p dir=auto>" : "<p dir=auto class=line>");
      out.write(indent);
      sectionStart = newSection ? at : sectionStart;
      paragraphStart = at;
    } else {
      out.write(reflows ? " " : lineEnds > 0 ? "\n" + indent : Html.escape(gap));
    }
  }

  private boolean startsSentence(int word) {
    return document.sentenceOf(word - 1) != document.sentenceOf(word);
  }

  private boolean startsTurn(int word) {
    return !document.speakers().isEmpty()
        && !Objects.equals(
            document.speaker(document.sentenceOf(word - 1)),
            document.speaker(document.sentenceOf(word)));
  }

  private String gapBefore(int word) {
    return document.text().substring(document.end(word - 1), document.begin(word));
  }

  private static long lineEnds(String gap) {
    return gap.isEmpty() || gap.equals(" ") ? 0 : LINE_END.matcher(gap).results().limit(2).count();
  }
}
