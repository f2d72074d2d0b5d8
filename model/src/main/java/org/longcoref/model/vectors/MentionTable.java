package org.longcoref.model.vectors;

import org.jspecify.annotations.Nullable;
import org.longcoref.text.Span;

/** What the network says of a batch's spans: a row each, in the columns of vectors.torchscript. */
final class MentionTable {
  private static final int FIRST = 0;
  private static final int LAST = 1;
  private static final int SCORE = 2;

  /** Keeps a sure mention's odds finite. */
  private static final double LEAST_CHANCE = 1e-12;

  final float[] values;

  // Where each part begins in a row.
  final int state = SCORE + 1;
  final int gate;
  final int ask;
  final int own;
  final int latest;
  final int query;
  final int key;
  final int opening;
  private final int types;

  private final VectorShape shape;
  private final int rowLength;

  MentionTable(VectorShape shape, float[] values) {
    this.shape = shape;
    this.values = values;
    gate = state + shape.stateWidth();
    ask = gate + shape.stateWidth();
    own = ask + shape.width();
    latest = own + shape.scorerWidth();
    query = latest + shape.scorerWidth();
    key = query + shape.keyWidth();
    opening = key + shape.keyWidth();
    types = opening + 1;
    rowLength = types + shape.types().size();
  }

  int rows() {
    return values.length / rowLength;
  }

  int startOf(int row) {
    return row * rowLength;
  }

  /** In the batch's numbering. */
  Span span(int row) {
    return new Span((int) values[startOf(row) + FIRST], (int) values[startOf(row) + LAST]);
  }

  /** The log odds that it is a mention of a type that the model marks, less the threshold. */
  float score(int row) {
    double score = values[startOf(row) + SCORE];
    if (!shape.marks().isEmpty()) {
      double marked =
          shape.marks().stream()
              .mapToDouble(type -> chanceOf(row, shape.types().indexOf(type)))
              .sum();
      score =
          Math.log(marked + LEAST_CHANCE)
              - Math.log(Math.exp(-score) + Math.max(0, 1 - marked) + LEAST_CHANCE);
    }
    return (float) score - shape.thresholds().mention();
  }

  /** The likeliest of the types that the model marks. */
  @Nullable String type(int row) {
    int best = -1;
    for (int type = 0; type < shape.types().size(); type++) {
      boolean marked = shape.marks().isEmpty() || shape.marks().contains(shape.types().get(type));
      if (marked && (best < 0 || chanceOf(row, type) > chanceOf(row, best))) {
        best = type;
      }
    }
    return best < 0 ? null : shape.types().get(best);
  }

  private float chanceOf(int row, int type) {
    return values[startOf(row) + types + type];
  }
}
