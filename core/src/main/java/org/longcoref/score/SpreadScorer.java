package org.longcoref.score;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.longcoref.text.Span;

/**
 * Scores the key's entities in bands of spread, the words from first mention to last. In each band
 * the response is cut down to those entities' mentions, so a far-flung entity that was split is
 * charged to its own band, and not to those of its pieces. Singletons lie in no band.
 */
public final class SpreadScorer {
  private static final List<Integer> BAND_STARTS = List.of(0, 100, 300, 1000, 3000);

  private final List<Band> bands = new ArrayList<>();

  public SpreadScorer(ScoreOptions options) {
    for (int at = 0; at < BAND_STARTS.size(); at++) {
      int most = at + 1 < BAND_STARTS.size() ? BAND_STARTS.get(at + 1) - 1 : Integer.MAX_VALUE;
      bands.add(new Band(BAND_STARTS.get(at), most, new Scorer(options.withKeyMentionsOnly())));
    }
  }

  public SpreadScorer add(List<List<Span>> key, List<List<Span>> response) {
    for (Band band : bands) {
      List<List<Span>> own = key.stream().filter(band::holds).toList();
      band.entities += own.size();
      band.scorer.add(own, response);
    }
    return this;
  }

  /** The bands that have entities, as {@code evaluate --json} prints them. */
  public ArrayNode toJson() {
    ArrayNode json = JsonNodeFactory.instance.arrayNode();
    for (Band band : bands) {
      if (band.entities > 0) {
        ObjectNode row = json.addObject().put("least", band.least);
        if (band.most < Integer.MAX_VALUE) {
          row.put("most", band.most);
        }
        row.put("entities", band.entities).put("conll", band.scorer.scores().conll());
      }
    }
    return json;
  }

  private static final class Band {
    final int least;
    final int most;
    final Scorer scorer;
    int entities;

    Band(int least, int most, Scorer scorer) {
      this.least = least;
      this.most = most;
      this.scorer = scorer;
    }

    boolean holds(List<Span> entity) {
      if (entity.size() < 2) {
        return false;
      }
      int spread = Collections.max(entity).first() - Collections.min(entity).first();
      return least <= spread && spread <= most;
    }
  }
}
