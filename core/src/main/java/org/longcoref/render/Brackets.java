package org.longcoref.render;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.text.Span;

/**
 * Mentions as the brackets of the CoNLL formats.
 *
 * <p>A closing bracket ends its entity's latest mention, so two mentions of one entity that overlap
 * without nesting would read back as two others. The later of them is left out.
 */
public final class Brackets {

  private record Bracket(Span span, Cluster cluster) {}

  private final Map<Integer, List<Bracket>> byEdge = new HashMap<>();
  private int leftOut;

  Brackets(List<Cluster> clusters, Predicate<Span> expressible) {
    List<Bracket> kept = new ArrayList<>();
    for (Cluster cluster : clusters) {
      Deque<Span> open = new ArrayDeque<>();
      for (Span span :
          cluster.mentions().stream().map(Mention::span).sorted(Span.OUTER_FIRST).toList()) {
        while (!open.isEmpty() && open.element().last() < span.first()) {
          open.pop();
        }
        if (expressible.test(span) && (open.isEmpty() || open.element().contains(span))) {
          open.push(span);
          kept.add(new Bracket(span, cluster));
        } else {
          leftOut++;
        }
      }
    }
    kept.sort(Comparator.comparing(Bracket::span, Span.OUTER_FIRST));
    for (Bracket bracket : kept) {
      addAt(bracket.span().first(), bracket);
      if (bracket.span().length() > 1) {
        addAt(bracket.span().last(), bracket);
      }
    }
  }

  int leftOut() {
    return leftOut;
  }

  /** A word's brackets, in CorefUD's order, with the given labels after "(" and before ")". */
  List<String> at(int word, Function<Cluster, String> opening, Function<Cluster, String> closing) {
    List<String> closes = new ArrayList<>();
    List<String> opens = new ArrayList<>();
    List<String> alone = new ArrayList<>();
    for (Bracket bracket : byEdge.getOrDefault(word, List.of())) {
      if (bracket.span().length() == 1) {
        alone.add("(" + opening.apply(bracket.cluster()) + ")");
      } else if (bracket.span().first() == word) {
        opens.add("(" + opening.apply(bracket.cluster()));
      } else {
        closes.add(0, closing.apply(bracket.cluster()) + ")");
      }
    }
    closes.addAll(opens);
    closes.addAll(opens.isEmpty() ? 0 : closes.size(), alone);
    return closes;
  }

  private void addAt(int word, Bracket bracket) {
    byEdge.computeIfAbsent(word, unseen -> new ArrayList<>(1)).add(bracket);
  }
}
