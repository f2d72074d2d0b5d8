package org.longcoref.render;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.longcoref.bytes.Resources;
import org.longcoref.message.Terminal;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;
import org.longcoref.text.Language;

/** The file that says which document is in which file of an exported folder. */
public enum FolderIndex {
  /** A page of links. */
  PAGE,
  /** JSON Lines, under a name that Hadoop leaves out when it reads the folder. */
  LINES;

  private static final int NAMES_SHOWN = 5;
  private static final int OPENING = 120;
  private static final String BODY = "<body class=index>\n<h1>Documents</h1>\n";
  private static final Pattern LINK =
      Pattern.compile("(?s)<a href=\"\\./([\\w.~-]+)\"><b>.*?</a>\n");
  private static final Pattern LINE =
      Pattern.compile("(?md)^\\{\"doc_id\":.*?,\"file\":\"([\\w.~-]+)\".*\n");

  public String fileName() {
    return this == PAGE ? "index.html" : "_index.jsonl";
  }

  /** What comes before the entries. Nothing comes after them. */
  public String start() {
    return this == PAGE
        ? Html.head("Documents", Html.INDEX_SCRIPT)
            + BODY
            + Resources.text(Html.class, "index-controls.html")
            + "<script>"
            + Html.INDEX_SCRIPT
            + "</script>\n"
        : "";
  }

  /** Each entry by its file, in order. Another program's file of the same name has none. */
  public Map<String, String> entriesIn(String text) {
    Map<String, String> entries = new LinkedHashMap<>();
    if (this == LINES || text.contains(BODY)) {
      (this == PAGE ? LINK : LINE)
          .matcher(text)
          .results()
          .forEach(entry -> entries.put(entry.group(1), entry.group()));
    }
    return entries;
  }

  /** A line for one document, whose file has a name that needs no escaping in an address. */
  public String entry(Annotated annotated, String file) {
    Document document = annotated.document();
    List<Cluster> clusters = annotated.clusters();
    if (this == LINES) {
      ObjectNode line =
          JsonNodeFactory.instance
              .objectNode()
              .put("doc_id", document.id())
              .put("file", file)
              .put(JsonLines.NOT_ENGLISH, Language.isPlainlyNotEnglish(document));
      annotated.metadata().forEach(line.putObject("metadata")::put);
      return line + "\n";
    }
    String names =
        ReaderPage.mostMentionedFirst(clusters).stream()
            .filter(cluster -> cluster.name() != null)
            .limit(NAMES_SHOWN)
            .map(cluster -> ReaderPage.label(document, cluster))
            .collect(Collectors.joining(", "));
    return "<a href=\"./%s\"><b><bdi>%s</bdi></b> <small data-words=%s>%s</small> <span dir=auto>%s</span> <q dir=auto>%s</q></a>\n"
        .formatted(
            Html.escape(file),
            Html.escape(document.id()),
            document.wordCount(),
            ReaderPage.size(document, clusters),
            Html.escape(names),
            Html.escape(
                Terminal.shortened(
                    document.text().substring(0, Math.min(document.text().length(), 4 * OPENING)),
                    OPENING)));
  }
}
