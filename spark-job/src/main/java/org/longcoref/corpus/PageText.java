package org.longcoref.corpus;

import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.longcoref.text.WordList;

/** The text that an HTML page shows, with a blank line between its blocks. */
final class PageText implements NodeVisitor {
  private static final String UNSEEN =
      "script, style, template, noscript, svg, iframe, select, rt, [hidden]";
  private static final Pattern SPACE = Pattern.compile("[ \\t\\r\\n\\f]++");

  /** Not jsoup's list, which has such inline elements as ins and del. */
  private static final Set<String> BLOCKS =
      WordList.of(
          """
      address article aside blockquote caption center dd details div dl dt fieldset figcaption figure
      footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul
      """);

  private final StringBuilder text = new StringBuilder();
  private String gap = "";
  private int preformatted;

  private PageText() {}

  static String of(String html) {
    Element body = Jsoup.parse(html).body();
    body.select(UNSEEN).remove();
    PageText page = new PageText();
    body.traverse(page);
    return page.text.toString();
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof TextNode words) {
      add(words.getWholeText());
    } else if (node.nameIs("br")) {
      gap = gap.contains("\n") ? "\n\n" : "\n";
    } else {
      edge(node, 1);
    }
  }

  @Override
  public void tail(Node node, int depth) {
    edge(node, -1);
  }

  private void edge(Node node, int step) {
    preformatted += node.nameIs("pre") ? step : 0;
    gap = BLOCKS.contains(node.normalName()) ? "\n\n" : gap;
  }

  private void add(String written) {
    String shown = preformatted > 0 ? written : SPACE.matcher(written).replaceAll(" ");
    gap = gap.isEmpty() && shown.startsWith(" ") ? " " : gap;
    String words = StringUtils.strip(shown, " ");
    if (!words.isEmpty()) {
      text.append(text.isEmpty() ? "" : gap).append(words);
      gap = shown.endsWith(" ") ? " " : "";
    }
  }
}
