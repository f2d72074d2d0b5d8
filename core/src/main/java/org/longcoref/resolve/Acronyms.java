package org.longcoref.resolve;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Mention;

/**
 * Joins "the WHO" and "the World Health Organization", whichever comes first. It keeps the latest
 * few of each.
 */
final class Acronyms {
  private static final int CAPACITY = 64;

  /** Two letters fit too much by chance, unless the name was just used. */
  private static final int WORDS_FOR_TWO_LETTERS = 300;

  private static final int WORDS_LEFT_OUT = 2;

  private final Map<String, Entity> spelledOut = new LinkedHashMap<>();
  private final Map<String, Entity> shortened = new LinkedHashMap<>();

  /** The entity that has so far gone only by the other form of this mention's name. */
  @Nullable Entity bearerOf(Mention mention) {
    String acronym = mention.phrase().acronym();
    String letters = acronym != null ? acronym : mention.phrase().initials();
    if (letters == null || !canHaveOne(mention)) {
      return null;
    }
    Entity entity = acronym != null ? spelledOutAs(letters) : shortened.get(letters);
    boolean doubtful =
        entity == null
            || (acronym == null && spelledOut.containsKey(letters))
            || (letters.length() == 2
                && mention.span().first() - entity.lastWord() > WORDS_FOR_TWO_LETTERS);
    return doubtful ? null : entity;
  }

  /** "The FTC" leaves out the first word of "the U.S. Federal Trade Commission". */
  private @Nullable Entity spelledOutAs(String letters) {
    if (letters.length() == 2 || spelledOut.containsKey(letters)) {
      return spelledOut.get(letters);
    }
    List<String> longer =
        spelledOut.keySet().stream()
            .filter(
                initials ->
                    initials.endsWith(letters)
                        && initials.length() <= letters.length() + WORDS_LEFT_OUT)
            .toList();
    return longer.size() == 1 ? spelledOut.get(longer.get(0)) : null;
  }

  /** Notes a link, and gives the entities that it thereby stops holding. */
  List<Entity> linked(Mention mention, Entity entity) {
    String acronym = mention.phrase().acronym();
    String letters = acronym != null ? acronym : mention.phrase().initials();
    if (letters == null || !canHaveOne(mention)) {
      return List.of();
    }
    Map<String, Entity> known = acronym != null ? shortened : spelledOut;
    Entity displaced = known.remove(letters);
    known.put(letters, entity);
    if (known.size() > CAPACITY) {
      displaced = known.remove(known.keySet().iterator().next());
    }
    return displaced == null ? List.of() : List.of(displaced);
  }

  boolean holds(Entity entity) {
    return spelledOut.containsValue(entity) || shortened.containsValue(entity);
  }

  /** A person's initials are often another's too. */
  private static boolean canHaveOne(Mention mention) {
    String type = mention.candidate().type();
    return type != null && !type.equals("person");
  }
}
