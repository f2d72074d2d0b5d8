package org.longcoref.model.longdoc;

import java.util.List;
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;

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
  protected void apply(List<Update> updates, Value mentionTable) {
    int count = updates.size();
    int[] columns = new int[3 * count];
    for (int at = 0; at < count; at++) {
      Update update = updates.get(at);
      columns[at] = update.slot();
      columns[count + at] = update.mention().candidate().row();
      columns[2 * count + at] = update.count();
    }
    script.run("update_entities", entities, mentionTable, columns);
  }

  @Override
  protected float[] scorePairs(List<Question> questions, int count, Value mentionTable) {
    int[] columns = new int[3 * count];
    int at = 0;
    for (Question question : questions) {
      for (Entity entity : question.entities()) {
        columns[at] = slotOf(entity);
        columns[count + at] = question.mention().candidate().row();
        columns[2 * count + at++] = entity.mentionCount();
      }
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
