package org.longcoref.model.bilinear;

import org.longcoref.mention.Mention;
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer.Question;
import org.longcoref.resolve.PairFeatures;

/** Lays out the linking steps of {@link BilinearHeads}, a column after another. */
final class BilinearLinker extends ScriptLinker {
  private final Script script;
  private final BilinearShape shape;
  private final PairFeatures features;
  private final Value entities;

  BilinearLinker(Script script, BilinearShape shape) {
    this.script = script;
    this.shape = shape;
    this.features = new PairFeatures(shape.features());
    this.entities = script.call("open_entities");
  }

  @Override
  protected void reserve(int slotCount) {
    script.run("reserve_entities", entities, slotCount, shape.recentMentions());
  }

  @Override
  protected void apply(int slot, Mention mention, int count, Value mentionTable) {
    script.run(
        "update_entities",
        entities,
        mentionTable,
        new int[] {slot, mention.candidate().row(), mention.number(), count});
  }

  @Override
  protected float[] scorePairs(Question question, Value mentionTable) {
    int count = question.entities().size();
    int[] columns = new int[3 * count];
    int[] described = new int[shape.features() * count];
    for (int at = 0; at < count; at++) {
      Entity entity = question.entities().get(at);
      columns[at] = slotOf(entity);
      columns[count + at] = question.mention().candidate().row();
      columns[2 * count + at] = question.mention().number();
      features.write(question.mention(), entity, described, shape.features() * at);
    }
    return script.floats("score_links", entities, mentionTable, columns, described);
  }

  @Override
  protected long multiplyAccumulatesPerPair() {
    long width = shape.width();
    return 2 * width * width + 3 * width + (long) shape.recentMentions() * shape.keyWidth();
  }

  @Override
  public void close() {
    entities.close();
  }
}
