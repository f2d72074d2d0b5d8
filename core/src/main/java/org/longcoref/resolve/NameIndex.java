package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Name;

/**
 * The entity of each name, cached or not. When it is full, a rare name from long ago makes room.
 */
final class NameIndex {
  static final int CAPACITY = 1024;

  /** How many of the least recent names compete to leave. */
  private static final int SAMPLE = 32;

  /** A name, the entity that has it, and how often it has been used. */
  static final class Entry {
    final Name name;
    final Entity entity;
    int uses;

    private Entry(Name name, Entity entity) {
      this.name = name;
      this.entity = entity;
    }
  }

  private final Map<Name, Entry> entries = new LinkedHashMap<>();
  private final Map<String, List<Entry>> byWord = new HashMap<>();
  private final Map<Entity, Integer> namesHeld = new HashMap<>();

  @Nullable Entry entryOf(Name name) {
    return entries.get(name);
  }

  /** The other names that have a word of this one. */
  Set<Entry> namesakes(Name name) {
    Set<Entry> found = new LinkedHashSet<>();
    for (String word : name.words()) {
      for (Entry entry : byWord.getOrDefault(word, List.of())) {
        if (!entry.name.equals(name)) {
          found.add(entry);
        }
      }
    }
    return found;
  }

  /** The entries of these same words after a man's title. */
  List<Entry> menCalled(Name name) {
    return namesakes(name).stream()
        .filter(entry -> entry.name.gender() == Form.HE && entry.name.words().equals(name.words()))
        .toList();
  }

  boolean holds(Entity entity) {
    return namesHeld.containsKey(entity);
  }

  /** Counts a use of a name, which is now this entity's. Gives any entity that loses one. */
  List<Entity> use(Name name, Entity entity) {
    Entry entry = entries.remove(name);
    List<Entity> losers = new ArrayList<>(0);
    if (entry != null && !entry.entity.equals(entity)) {
      losers.add(forget(entry));
      entry = null;
    }
    if (entry == null) {
      entry = new Entry(name, entity);
      namesHeld.merge(entity, 1, Integer::sum);
      for (String word : name.words()) {
        byWord.computeIfAbsent(word, first -> new ArrayList<>(2)).add(entry);
      }
    }
    entry.uses++;

    entries.put(name, entry);
    if (entries.size() > CAPACITY) {
      losers.add(forget(rarestOld()));
    }
    return losers;
  }

  private Entry rarestOld() {
    return entries.values().stream()
        .limit(SAMPLE)
        .min(Comparator.comparingInt(entry -> entry.uses))
        .orElseThrow();
  }

  private Entity forget(Entry entry) {
    entries.remove(entry.name);
    for (String word : entry.name.words()) {
      List<Entry> sharing = Objects.requireNonNull(byWord.get(word));
      sharing.remove(entry);
      if (sharing.isEmpty()) {
        byWord.remove(word);
      }
    }
    namesHeld.compute(
        entry.entity, (entity, count) -> count == null || count == 1 ? null : count - 1);
    return entry.entity;
  }
}
