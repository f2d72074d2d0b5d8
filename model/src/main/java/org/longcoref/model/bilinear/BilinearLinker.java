package org.longcoref.model.bilinear;

import java.util.List;
import org.longcoref.model.heads.ScriptLinker;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Entity;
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
  protected void apply(List<Update> updates, Value mentionTable) {
    int count = updates.size();
    int[] columns = new int[4 * count];
    for (int at = 0; at < count; at++) {
      Update update = updates.get(at);
      columns[at] = update.slot();
      columns[count + at] = update.mention().candidate().row();
      columns[2 * count + at] = update.mention().number();
      columns[3 * count + at] = update.count();
    }
    script.run("update_entities", entities, mentionTable, columns);
  }

  @Override
  protected float[] scorePairs(List<Question> questions, int count, Value mentionTable) {
    int[] columns = new int[3 * count];
    int[] described = new int[shape.features() * count];
    int at = 0;
    for (Question question : questions) {
      for (Entity entity : question.entities()) {
        columns[at] = slotOf(entity);
        columns[count + at] = question.mention().candidate().row();
        columns[2 * count + at] = question.mention().number();
        features.write(question.mention(), entity, described, shape.features() * at++);
      }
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
