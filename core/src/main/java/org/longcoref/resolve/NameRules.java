package org.longcoref.resolve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Mention;
import org.longcoref.mention.Name;
import org.longcoref.text.Document;

/** A name goes to the entity that has it, cached or not, and keeps out of other names' entities. */
final class NameRules implements Rules {
  private static final int MAX_NAMES = 1024;

  private final Map<Name, Entity> homes = new HashMap<>();

  NameRules(Document document) {}

  @Override
  public List<Entity> recall(Mention mention) {
    Entity home = homes.get(mention.name());
    return home == null ? List.of() : List.of(home);
  }

  @Override
  public @Nullable Entity choose(Mention mention, List<Entity> entities, float[] scores) {
    Entity home = homes.get(mention.name());
    return home != null ? home : Rules.super.choose(mention, entities, scores);
  }

  @Override
  public boolean allows(Mention mention, Entity entity) {
    Name.Relation relation = mention.name() == null ? null : entity.relationTo(mention.name());
    return relation == null || relation.compareTo(Name.Relation.COMPATIBLE) >= 0;
  }

  @Override
  public List<Entity> linked(Mention mention, Entity entity) {
    if (mention.name() != null && homes.size() < MAX_NAMES) {
      homes.putIfAbsent(mention.name(), entity);
    }
    return List.of();
  }

  @Override
  public boolean holds(Entity entity) {
    return homes.containsValue(entity);
  }
}
