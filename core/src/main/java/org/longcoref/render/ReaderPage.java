package org.longcoref.render;

import static org.longcoref.message.Plural.count;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import org.longcoref.bytes.Resources;
import org.longcoref.message.Spacing;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;
import org.longcoref.text.Language;

/** The page on which a document is read. The text is plain HTML; reader.js adds the following. */
final class ReaderPage {
  private static final String CONTROLS = Resources.text(Html.class, "reader-controls.html");

  private ReaderPage() {}

  static void write(Document document, List<Cluster> clusters, Writer out) throws IOException {
    List<Cluster> ranked = mostMentionedFirst(clusters);
    out.write(Html.head(document.id()));
    out.write(
        "<body class=reader>\n<header><h1>%s</h1><p>%s</p></header>\n"
            .formatted(Html.escape(document.id()), size(document, clusters)));
    out.write(CONTROLS);
    out.write("<main id=text tabindex=0 aria-label=Text>");
    MarkedText.write(document, ranked, out);
    out.write("</main>\n<script type=application/json id=entity-data>");
    ArrayNode entities = JsonNodeFactory.instance.arrayNode();
    for (Cluster cluster : ranked) {
      entities
          .addObject()
          .put("id", cluster.id())
          .put("name", label(document, cluster))
          .put("type", cluster.type())
          .put("count", cluster.mentions().size());
    }
    // Nothing but "<" can end a script element.
    out.write(entities.toString().replace("<", "\\u003c"));
    out.write("</script>\n<script>" + Html.SCRIPT + "</script>\n");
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
        name != null ? name : "“" + document.text(cluster.mentions().get(0).span()) + "”");
  }

  static String size(Document document, List<Cluster> clusters) {
    return String.join(
            " · ",
            count(document.wordCount(), "word", "words"),
            count(
                clusters.stream().mapToLong(c -> c.mentions().size()).sum(), "mention", "mentions"),
            count(clusters.size(), "entity", "entities"))
        + (Language.isPlainlyNotEnglish(document)
            ? " · not English, so the entities mean little"
            : "");
  }
}
