package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.longcoref.cast.Cast;
import org.longcoref.cast.CastFile;
import org.longcoref.cast.Identity;
import org.longcoref.outline.Outline;
import org.longcoref.resolve.Resolution.Cluster;

/** A document's characters as rows of a cast, which reads back as it is. */
final class CastRows {
  private CastRows() {}

  static void write(Annotated annotated, Writer out) throws IOException {
    List<Cluster> characters = new Characters(annotated, new Outline(annotated.document())).all();
    Map<String, Long> bearers =
        characters.stream()
            .flatMap(cluster -> namesOf(cluster).stream().map(Cast::plain).distinct())
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    for (Cluster cluster : characters) {
      // In a cast, a name has one bearer.
      List<String> own =
          namesOf(cluster).stream()
              .filter(
                  name -> bearers.getOrDefault(Cast.plain(name), 0L) == 1 && !name.contains("|"))
              .toList();
      if (!own.isEmpty()) {
        out.write(
            CastFile.line(
                annotated.document().id(),
                own.get(0),
                own.subList(1, own.size()),
                cluster.identity().gender()));
      }
    }
  }

  private static List<String> namesOf(Cluster cluster) {
    Identity identity = cluster.identity();
    return Stream.of(
            Stream.ofNullable(identity.name()),
            identity.aliases().stream(),
            Stream.ofNullable(identity.isNarrator() ? Cast.NARRATOR : null))
        .flatMap(names -> names)
        .toList();
  }
}
