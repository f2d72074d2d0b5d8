package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.outline.Outline;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;
import org.longcoref.text.Language;

/** The characters' network. One graph holds all documents, with no edge between two of them. */
final class GraphMl {
  static final String START =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
      <key id="label" for="node" attr.name="label" attr.type="string"/>
      <key id="doc_id" for="node" attr.name="doc_id" attr.type="string"/>
      <key id="cluster_id" for="node" attr.name="cluster_id" attr.type="int"/>
      <key id="gender" for="node" attr.name="gender" attr.type="string"/>
      <key id="mentions" for="node" attr.name="mentions" attr.type="int"/>
      <key id="spoke" for="node" attr.name="speeches" attr.type="int"/>
      <key id="not_english" for="node" attr.name="not_english" attr.type="boolean"/>
      <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
      <key id="speeches" for="edge" attr.name="speeches" attr.type="int"/>
      <key id="nearness" for="edge" attr.name="nearness" attr.type="int"/>
      <graph edgedefault="undirected">
      """;
  static final String END = "</graph>\n</graphml>\n";

  private static final Pattern NOT_XML =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\p{Cs}\\uFFFE\\uFFFF]");

  private GraphMl() {}

  static void write(Annotated annotated, long number, Writer out) throws IOException {
    Document document = annotated.document();
    Characters characters = new Characters(annotated, new Outline(document));
    String prefix = "d" + number + "e";
    boolean notEnglish = Language.isPlainlyNotEnglish(document);
    for (Cluster cluster : characters.all()) {
      out.write(
          "<node id=\""
              + prefix
              + cluster.id()
              + "\">"
              + data("label", ReaderPage.label(document, cluster))
              + data("doc_id", document.id())
              + data("cluster_id", cluster.id())
              + data("gender", cluster.identity().genderWord())
              + data("mentions", cluster.mentions().size())
              + data("spoke", characters.speechesOf(cluster))
              + data("not_english", notEnglish)
              + "</node>\n");
    }
    for (Map.Entry<Characters.Pair, Characters.Tie> edge : characters.ties().entrySet()) {
      Characters.Tie tie = edge.getValue();
      out.write(
          "<edge source=\""
              + prefix
              + edge.getKey().one()
              + "\" target=\""
              + prefix
              + edge.getKey().other()
              + "\">"
              + data("weight", tie.weight())
              + data("speeches", tie.speeches)
              + data("nearness", tie.nearness)
              + "</edge>\n");
    }
  }

  private static String data(String key, @Nullable Object value) {
    return value == null
        ? ""
        : "<data key=\""
            + key
            + "\">"
            + Html.escape(NOT_XML.matcher(value.toString()).replaceAll("\uFFFD"))
            + "</data>";
  }
}
