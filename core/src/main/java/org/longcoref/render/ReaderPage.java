package org.longcoref.render;

import static org.longcoref.message.Plural.count;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.longcoref.bytes.Resources;
import org.longcoref.message.Spacing;
import org.longcoref.message.Terminal;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Section;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;
import org.longcoref.text.Language;

/** The page on which a document is read. The text is plain HTML; reader.js adds the following. */
final class ReaderPage {
  private static final String CONTROLS = Resources.text(Html.class, "reader-controls.html");

  private static final int WIDEST_TAG = 28;

  /** A speaker of less confidence has a question mark. */
  private static final double SURE = 0.7;

  private ReaderPage() {}

  static void write(Annotated annotated, String wayBack, Writer out) throws IOException {
    Document document = annotated.document();
    List<Cluster> ranked = mostMentionedFirst(annotated.clusters());
    Map<Integer, Integer> ranks = new HashMap<>();
    ranked.forEach(cluster -> ranks.put(cluster.id(), ranks.size()));
    Outline outline = new Outline(document);
    Characters characters = new Characters(annotated, outline);
    Set<Integer> cast = characters.all().stream().map(Cluster::id).collect(Collectors.toSet());
    out.write(Html.head(document.id(), Html.READER_SCRIPT));
    out.write(
        "<body class=reader>\n<header><h1 dir=auto>%s</h1><p>%s%s</p></header>\n"
            .formatted(Html.escape(document.id()), wayBack, size(document, ranked)));
    out.write(CONTROLS);
    out.write(
        "<dialog id=network><form method=dialog><b>Who meets whom</b> <button>Close</button></form>"
            + NetworkPicture.of(document, characters, ranks)
            + "</dialog>\n");
    out.write("<main id=text tabindex=0 aria-label=Text>");
    Map<Integer, String> tags = speakerTags(annotated, ranked, ranks);
    for (Section section : outline.sections()) {
      String title =
          section.title() != null
              ? section.title()
              : section.kind() == Section.Kind.FRONT_MATTER
                  ? "Front matter"
                  : section.kind() == Section.Kind.BACK_MATTER ? "Back matter" : "Opening";
      tags.merge(
          section.span().first(),
          "<span class=chapter data-title=\"%s\"></span>".formatted(Html.escape(title)),
          String::concat);
    }
    MarkedText.write(document, ranked, tags, out);
    out.write("</main>\n<script type=application/json id=entity-data>");
    ArrayNode entities = JsonNodeFactory.instance.arrayNode();
    for (Cluster cluster : ranked) {
      ObjectNode entity =
          entities
              .addObject()
              .put("id", cluster.id())
              .put("name", label(document, cluster))
              .put("type", cluster.type())
              .put("count", cluster.mentions().size());
      if (cast.contains(cluster.id())) {
        cluster
            .identity()
            .aliases()
            .forEach(
                entity
                        .put("speeches", characters.speechesOf(cluster))
                        .put("narrates", cluster.identity().isNarrator())
                        .putArray("aliases")
                    ::add);
      }
    }
    // Nothing but "<" can end a script element.
    out.write(entities.toString().replace("<", "\\u003c"));
    out.write("</script>\n<script>" + Html.READER_SCRIPT + "</script>\n");
  }

  /**
   * A tag before each speech, by its first word. The name is an attribute, so that copying and
   * searching pass over it.
   */
  private static Map<Integer, String> speakerTags(
      Annotated annotated, List<Cluster> ranked, Map<Integer, Integer> ranks) {
    Document document = annotated.document();
    Map<Integer, String> tags = new HashMap<>();
    Set<Integer> tagged = new HashSet<>();
    for (Quotation quotation : annotated.quotations()) {
      int first = quotation.span().first();
      Integer speaker = ranks.get(quotation.speaker());
      Integer addressee = ranks.get(quotation.addressee());
      if (!tagged.add(quotation.speech())
          || (quotation.confidence() == 1
              && !document.speakers().isEmpty()
              && document.label(document.sentenceOf(Math.max(0, first - 1))) != null)) {
        continue;
      }
      String name =
          speaker == null
              ? "?"
              : Terminal.shortened(label(document, ranked.get(speaker)), WIDEST_TAG);
      String title =
          speaker == null
              ? "The speaker is unknown"
              : "%s%s (%d%% sure)"
                  .formatted(
                      name,
                      addressee == null
                          ? ""
                          : ", to "
                              + Terminal.shortened(
                                  label(document, ranked.get(addressee)), WIDEST_TAG),
                      Math.round(100 * quotation.confidence()));
      tags.merge(
          first,
          "<span class=\"says%s\" data-name=\"%s\" title=\"%s\"></span>"
              .formatted(
                  speaker == null ? "" : " " + MarkedText.colour(speaker),
                  Html.escape(name + (speaker != null && quotation.confidence() < SURE ? "?" : "")),
                  Html.escape(title)),
          String::concat);
    }
    return tags;
  }

  static List<Cluster> mostMentionedFirst(List<Cluster> clusters) {
    return clusters.stream()
        .sorted(
            Comparator.<Cluster>comparingInt(cluster -> -cluster.mentions().size())
                .thenComparingInt(Cluster::id))
        .toList();
  }

  /** An entity with only pronouns goes by its first, in quotation marks. */
  static String label(Document document, Cluster cluster) {
    String name = cluster.name();
    return Spacing.oneLine(
        name != null
            ? name
            : cluster.identity().isNarrator()
                ? "The narrator"
                : "“" + document.text(cluster.mentions().get(0).span()) + "”");
  }

  static String size(Document document, List<Cluster> clusters) {
    return String.join(
            " · ",
            count(document.wordCount(), "word or mark", "words and marks"),
            count(
                clusters.stream().mapToLong(c -> c.mentions().size()).sum(), "mention", "mentions"),
            count(clusters.size(), "entity", "entities"))
        + (Language.isPlainlyNotEnglish(document)
            ? " · not English, so the entities mean little"
            : "");
  }
}
