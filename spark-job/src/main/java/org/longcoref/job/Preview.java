package org.longcoref.job;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;

/** A document's most mentioned entities, for the closing summary. */
record Preview(long order, String documentId, List<Entity> entities) {
  private static final int ENTITIES = 5;
  private static final int FORMS = 4;
  private static final int WIDTH = 32;

  /** An entity, and the ways in which it is most often mentioned. */
  record Entity(String name, int mentions, List<String> forms) {}

  static Preview of(long order, Document document, Resolution resolution) {
    return new Preview(
        order,
        document.id(),
        resolution.clusters().stream()
            .sorted(Comparator.comparingInt(cluster -> -cluster.mentions().size()))
            .limit(ENTITIES)
            .map(cluster -> entity(document, cluster))
            .toList());
  }

  private static Entity entity(Document document, Cluster cluster) {
    List<String> forms =
        cluster.mentions().stream()
            .collect(
                Collectors.groupingBy(
                    mention -> shorten(document.text(mention.span())),
                    LinkedHashMap::new,
                    Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(FORMS)
            .map(Map.Entry::getKey)
            .toList();
    String name = cluster.name() == null ? forms.get(0) : shorten(cluster.name());
    return new Entity(name, cluster.mentions().size(), forms);
  }

  private static String shorten(String text) {
    String line = StringUtils.normalizeSpace(text);
    return line.codePointCount(0, line.length()) <= WIDTH
        ? line
        : line.substring(0, line.offsetByCodePoints(0, WIDTH - 3)) + "...";
  }
}
