package org.longcoref.score;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.longcoref.text.Span;

/**
 * A key entity and a response entity that share mentions. Every metric is a sum over these, and
 * there are no more of them than mentions, so a book's thousands of entities need no square table.
 */
record Overlap(int key, int keySize, int response, int responseSize, int shared) {
  /** Each side must hold a span at most once. */
  static List<Overlap> between(List<List<Span>> key, List<List<Span>> response) {
    Map<Span, Integer> responseOf = new HashMap<>();
    for (int entity = 0; entity < response.size(); entity++) {
      for (Span span : response.get(entity)) {
        responseOf.put(span, entity);
      }
    }
    List<Overlap> overlaps = new ArrayList<>();
    for (int entity = 0; entity < key.size(); entity++) {
      Map<Integer, Integer> shared = new TreeMap<>();
      for (Span span : key.get(entity)) {
        Integer other = responseOf.get(span);
        if (other != null) {
          shared.merge(other, 1, Integer::sum);
        }
      }
      for (Map.Entry<Integer, Integer> pair : shared.entrySet()) {
        int other = pair.getKey();
        overlaps.add(
            new Overlap(
                entity,
                key.get(entity).size(),
                other,
                response.get(other).size(),
                pair.getValue()));
      }
    }
    return overlaps;
  }

  /** Luo's φ4. */
  double similarity() {
    return 2.0 * shared / (keySize + responseSize);
  }
}
