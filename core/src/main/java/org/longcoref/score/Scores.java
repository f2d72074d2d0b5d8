package org.longcoref.score;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A response's scores against its key, in percent. */
public record Scores(Metric muc, Metric b3, Metric ceafe, Metric mentions) {
  /** One metric's recall and precision, in percent. */
  public record Metric(double recall, double precision) {
    public double f1() {
      return recall + precision == 0 ? 0 : 2 * recall * precision / (recall + precision);
    }

    private ObjectNode toJson() {
      return JsonNodeFactory.instance
          .objectNode()
          .put("recall", recall)
          .put("precision", precision)
          .put("f1", f1());
    }
  }

  /** The mean F1 of MUC, B³ and CEAF-e. */
  public double conll() {
    return (muc.f1() + b3.f1() + ceafe.f1()) / 3;
  }

  /** The scores as {@code score --json} prints them. */
  public ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("conll", conll());
    json.set("muc", muc.toJson());
    json.set("b3", b3.toJson());
    json.set("ceafe", ceafe.toJson());
    json.set("mentions", mentions.toJson());
    return json;
  }
}
