package org.longcoref.model.longdoc;

import org.longcoref.mention.Mention;
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer.Question;

/** Lays out the linking steps of {@link LongdocHeads}: slots, mentions' rows, entities' counts. */
class LongdocLinker extends ScriptLinker {
  private final Script script;
  private final LongdocShape shape;
  private final Value entities;

  LongdocLinker(Script script, LongdocShape shape) {
    this.script = script;
    this.shape = shape;
    this.entities = script.call("open_entities");
  }

  @Override
  protected void reserve(int slotCount) {
    script.run("reserve_entities", entities, slotCount);
  }

  @Override
  protected void apply(int slot, Mention mention, int count, Value mentionTable) {
    script.run(
        "update_entities",
        entities,
        mentionTable,
        new int[] {slot, mention.candidate().row(), count});
  }

  @Override
  protected float[] scorePairs(Question question, Value mentionTable) {
    int count = question.entities().size();
    int[] columns = new int[3 * count];
    for (int at = 0; at < count; at++) {
      Entity entity = question.entities().get(at);
      columns[at] = slotOf(entity);
      columns[count + at] = question.mention().candidate().row();
      columns[2 * count + at] = entity.mentionCount();
    }
    return script.floats("score_links", entities, mentionTable, columns);
  }

  @Override
  protected long multiplyAccumulatesPerPair() {
    return (long) shape.width() * shape.hidden() + shape.width() + shape.hidden();
  }

  @Override
  public void close() {
    entities.close();
  }
}
