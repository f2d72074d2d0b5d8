package org.longcoref.run;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.longcoref.message.Terminal;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;

/** A document's most mentioned entities, for the closing summary. */
public record Preview(long order, String documentId, List<Entity> entities) {
  private static final int ENTITIES = 5;
  private static final int FORMS = 4;
  private static final int WIDTH = 32;

  /** An entity, and the ways in which it is most often mentioned. */
  public record Entity(String name, int mentions, List<String> forms) {}

  public static Preview of(long order, Document document, Resolution resolution) {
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
                    mention -> Terminal.shortened(document.text(mention.span()), WIDTH),
                    LinkedHashMap::new,
                    Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(FORMS)
            .map(Map.Entry::getKey)
            .toList();
    String name = cluster.name() == null ? forms.get(0) : Terminal.shortened(cluster.name(), WIDTH);
    return new Entity(name, cluster.mentions().size(), forms);
  }
}
