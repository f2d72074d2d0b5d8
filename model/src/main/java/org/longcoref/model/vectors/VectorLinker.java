package org.longcoref.model.vectors;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.longcoref.mention.Form;
import org.longcoref.mention.Mention;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.torch.Script;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer.Question;
import org.longcoref.resolve.PairFeatures;

/**
 * The link scorer and the gated update, on float arrays and with no matrix product.
 *
 * <p>A pair's few hidden values are sums: of the products of the mention's and the entity's
 * vectors, taken in groups; of what each brings alone; and of a table's row for each feature. To
 * their weighted sum is added how like the mention is to the entity's latest ones.
 * training.torchscript computes the same for many pairs at once. That likeness is itself trained as
 * log odds, so it is taken first, and spares nine pairs in ten the rest.
 */
final class VectorLinker implements Linker {
  /** The weights that are not applied on the device. */
  @SuppressWarnings("ArrayRecordComponent")
  record Scorer(float[] features, float[] shortcut, float[] out, float[] keep, float[] distance) {
    static Scorer in(Script script) {
      return new Scorer(
          script.fetch("linker.features"),
          script.fetch("linker.shortcut"),
          script.fetch("linker.out"),
          script.fetch("linker.keep"),
          script.fetch("heads.distance"));
    }
  }

  /** An entity's state, and its latest mentions in a ring. */
  private static final class Memory {
    final float[] state;
    final float[] latest;
    final float[][] keys;
    final int[] numbers;

    Memory(float[] state, VectorShape shape) {
      this.state = state;
      latest = new float[shape.scorerWidth()];
      keys = new float[shape.recentMentions()][];
      numbers = new int[shape.recentMentions()];
    }
  }

  private static final float SHORTCUT_GAIN = 5;
  private static final float LIKENESS_SCALE = 1f / 8;

  /** On LitBank dev, no pair that was less alike came within 3 of the choice that was made. */
  private static final float HOPELESS = -6;

  /** These hardly ever open an entity, so no threshold holds them back. */
  private static final Set<Form> ALWAYS_LINKED = EnumSet.of(Form.I, Form.YOU, Form.HE, Form.SHE);

  private final VectorShape shape;
  private final Scorer weights;
  private final PairFeatures features;
  private final Map<Entity, Memory> memories = new HashMap<>();
  private final int[] featureRows;
  private final float[] hidden;
  private final float[] likenesses;
  private MentionTable table;
  private long multiplyAccumulates;

  VectorLinker(VectorShape shape, Scorer weights) {
    this.shape = shape;
    this.weights = weights;
    features = new PairFeatures(shape.features());
    featureRows = new int[shape.features()];
    hidden = new float[shape.scorerWidth()];
    likenesses = new float[shape.recentMentions()];
    table = new MentionTable(shape, new float[0]);
  }

  @Override
  public void turnTo(Heads.Found found) {
    table = ((VectorHeads.Read) found).table();
  }

  @Override
  public float[] score(Question question) {
    Mention mention = question.mention();
    int row = table.startOf(mention.candidate().row());
    float line =
        table.values[row + table.opening]
            + (ALWAYS_LINKED.contains(mention.form()) ? 0 : shape.thresholds().link());
    float[] scores = new float[question.entities().size()];
    for (int at = 0; at < scores.length; at++) {
      Entity entity = question.entities().get(at);
      Memory memory = Objects.requireNonNull(memories.get(entity));
      float likeness = likeness(mention, row, entity, memory);
      scores[at] =
          likeness < HOPELESS ? likeness : likeness + fit(mention, row, entity, memory) - line;
    }
    return scores;
  }

  @Override
  public void update(Entity entity, Mention mention) {
    float[] values = table.values;
    int row = table.startOf(mention.candidate().row());
    Memory memory = memories.get(entity);
    if (memory == null) {
      memory = new Memory(Arrays.copyOfRange(values, row + table.state, row + table.gate), shape);
      memories.put(entity, memory);
    } else {
      float[] state = memory.state;
      for (int at = 0; at < state.length; at++) {
        float kept =
            1
                / (1
                    + (float)
                        Math.exp(-values[row + table.gate + at] - weights.keep[at] * state[at]));
        state[at] = kept * state[at] + (1 - kept) * values[row + table.state + at];
      }
    }
    System.arraycopy(values, row + table.latest, memory.latest, 0, hidden.length);
    memory.keys[placeOfLatest(entity)] =
        Arrays.copyOfRange(values, row + table.key, row + table.opening);
    memory.numbers[placeOfLatest(entity)] = mention.number();
  }

  @Override
  public void release(Entity entity) {
    memories.remove(entity);
  }

  @Override
  public long multiplyAccumulates() {
    return multiplyAccumulates;
  }

  private float fit(Mention mention, int row, Entity entity, Memory memory) {
    int width = hidden.length;
    multiplyAccumulates += shape.stateWidth() + shape.keyWidth();
    for (int at = 0; at < width; at++) {
      hidden[at] =
          table.values[row + table.own + at] + memory.state[shape.width() + at] + memory.latest[at];
    }
    addProducts(row + table.ask, memory.state, shape.width(), 1);
    addProducts(row + table.query, memory.keys[placeOfLatest(entity)], shape.keyWidth(), 0.5f);
    features.write(mention, entity, featureRows, 0);
    float score = 0;
    for (int feature : featureRows) {
      score += SHORTCUT_GAIN * weights.shortcut[feature];
      for (int at = 0; at < width; at++) {
        hidden[at] += weights.features[feature * width + at];
      }
    }
    for (int at = 0; at < width; at++) {
      score += Math.max(0, hidden[at]) * weights.out[at];
    }
    return score;
  }

  private void addProducts(int from, float[] other, int length, float scale) {
    float[] values = table.values;
    for (int group = 0; group < length; group += hidden.length) {
      for (int at = 0; at < hidden.length; at++) {
        hidden[at] += scale * values[from + group + at] * other[group + at];
      }
    }
  }

  /** The log of the summed odds of the entity's latest mentions, each as the antecedent. */
  private float likeness(Mention mention, int row, Entity entity, Memory memory) {
    int count = Math.min(entity.mentionCount(), likenesses.length);
    multiplyAccumulates += (long) count * shape.keyWidth();
    float best = Float.NEGATIVE_INFINITY;
    for (int at = 0; at < count; at++) {
      likenesses[at] =
          LIKENESS_SCALE * dot(table.values, row + table.query, memory.keys[at])
              + distanceBias(mention.number() - memory.numbers[at]);
      best = Math.max(best, likenesses[at]);
    }
    if (count == 1) {
      return best;
    }
    double sum = 0;
    for (int at = 0; at < count; at++) {
      sum += Math.exp(likenesses[at] - best);
    }
    return best + (float) Math.log(sum);
  }

  /**
   * By half powers of two. The factor is the 0.01 that finder.torchscript adds before it rounds
   * down.
   */
  private float distanceBias(int mentions) {
    return weights
        .distance[
        Math.min(
            Math.getExponent(1.0069555500567189 * mentions * mentions),
            weights.distance.length - 1)];
  }

  private int placeOfLatest(Entity entity) {
    return (entity.mentionCount() - 1) % likenesses.length;
  }

  /** Four sums, so that no addition waits for the one before it. */
  private static float dot(float[] values, int from, float[] key) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    for (int at = 0; at < key.length; at += 4) {
      a += values[from + at] * key[at];
      b += values[from + at + 1] * key[at + 1];
      c += values[from + at + 2] * key[at + 2];
      d += values[from + at + 3] * key[at + 3];
    }
    return a + b + c + d;
  }
}
