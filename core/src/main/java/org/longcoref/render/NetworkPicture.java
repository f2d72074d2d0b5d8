package org.longcoref.render;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.longcoref.message.Plural;
import org.longcoref.message.Terminal;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;

/** The main characters on a circle, with a line between two as thick as their tie is strong. */
final class NetworkPicture {
  private static final int MOST_CHARACTERS = 18;
  private static final double RADIUS = 190;

  /** A weaker tie than this share of the strongest would only clutter the picture. */
  private static final double FAINTEST = 0.02;

  private NetworkPicture() {}

  /**
   * SVG; empty if no two characters meet. {@code ranks} has each cluster's place in the page's
   * list.
   */
  static String of(Document document, Characters characters, Map<Integer, Integer> ranks) {
    List<Cluster> shown = characters.all().stream().limit(MOST_CHARACTERS).toList();
    Map<Integer, Double> angles = new HashMap<>();
    // The most mentioned go to opposite sides, so that the thickest lines cross the middle.
    IntStream.range(0, shown.size())
        .forEach(
            at ->
                angles.put(
                    shown.get(at).id(),
                    2 * Math.PI * (at / 2 + at % 2 * ((shown.size() + 1) / 2)) / shown.size()));
    Map<Characters.Pair, Characters.Tie> ties = characters.ties();
    ties.keySet()
        .removeIf(pair -> !angles.containsKey(pair.one()) || !angles.containsKey(pair.other()));
    if (ties.isEmpty()) {
      return "";
    }
    double strongest = ties.values().stream().mapToInt(Characters.Tie::weight).max().orElseThrow();
    StringBuilder svg =
        new StringBuilder(
            "<svg viewBox=\"-420 -250 840 500\" role=group aria-label=\"Who meets whom\">");
    ties.forEach(
        (pair, tie) -> {
          double one = angles.getOrDefault(pair.one(), 0.0);
          double other = angles.getOrDefault(pair.other(), 0.0);
          if (tie.weight() >= FAINTEST * strongest) {
            svg.append(
                String.format(
                    Locale.ROOT,
                    "<path d=\"M%.0f %.0f L%.0f %.0f\" stroke-width=%.1f><title>%s; %s in common</title></path>",
                    RADIUS * Math.cos(one),
                    RADIUS * Math.sin(one),
                    RADIUS * Math.cos(other),
                    RADIUS * Math.sin(other),
                    0.5 + 12 * tie.weight() / strongest,
                    Plural.count(tie.speeches, "speech", "speeches"),
                    Plural.count(tie.nearness, "sentence", "sentences")));
          }
        });
    for (Cluster cluster : shown) {
      double angle = angles.getOrDefault(cluster.id(), 0.0);
      double size =
          4 + 14 * Math.sqrt((double) cluster.mentions().size() / shown.get(0).mentions().size());
      int rank = ranks.getOrDefault(cluster.id(), 0);
      double away = RADIUS + size + 8;
      svg.append(
          String.format(
              Locale.ROOT,
              "<g class=\"%s\" data-e=%d tabindex=0 role=button><circle cx=%.0f cy=%.0f r=%.0f /><text x=%.0f y=%.0f text-anchor=%s>%s</text></g>",
              MarkedText.colour(rank),
              rank,
              RADIUS * Math.cos(angle),
              RADIUS * Math.sin(angle),
              size,
              away * Math.cos(angle),
              away * Math.sin(angle) + 5 + 8 * Math.pow(Math.sin(angle), 9),
              Math.cos(angle) < -0.05 ? "end" : Math.cos(angle) > 0.05 ? "start" : "middle",
              Html.escape(Terminal.shortened(ReaderPage.label(document, cluster), 24))));
    }
    return svg.append("</svg>").toString();
  }
}
