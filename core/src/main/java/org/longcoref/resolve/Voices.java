package org.longcoref.resolve;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Mention;

/**
 * Who "I" and "you" are, where the text itself settles it: for a narrator, and for known speakers.
 */
final class Voices {
  private static final int MAX_SPEAKERS = 64;

  /** An "I" outside quotation marks may be a letter or a thought; this many are a narrator's. */
  private static final int NARRATIONS = 3;

  /** By the hash of the speaker's name, which a mention of that name has as its text. */
  private final Map<Integer, Entity> speakers = new LinkedHashMap<>();

  private @Nullable Entity narrator;
  private @Nullable String speaking;
  private @Nullable String spokeBefore;

  @Nullable Entity known(Mention mention) {
    if (mention.isNarrator()) {
      return narrator;
    }
    String speaker = mention.voice().speaker();
    if (speaker == null || mention.voice().quoted()) {
      return null;
    }
    if (mention.form() == Form.YOU) {
      // Among three or more, only the scorer can tell who is meant.
      String other = speaker.equals(speaking) ? spokeBefore : speaking;
      return other == null || speakers.size() > 2 ? null : speakers.get(other.hashCode());
    }
    return speakers.get(mention.form() == Form.I ? speaker.hashCode() : mention.text());
  }

  /** Two speakers are two people, and nobody calls themselves "you". */
  boolean allows(Mention mention, Entity entity) {
    String speaker = mention.voice().speaker();
    if (speaker == null || mention.voice().quoted()) {
      return true;
    }
    boolean own = entity.equals(speakers.get(speaker.hashCode()));
    return isSpeaker(mention, speaker)
        ? own || !speakers.containsValue(entity)
        : !(own && mention.form() == Form.YOU);
  }

  /** Learns of a link, and gives any entity that it thereby stops holding. */
  List<Entity> linked(Mention mention, Entity entity) {
    if (narrator == null && entity.narrations() >= NARRATIONS && entity.mostlyNarrates()) {
      narrator = entity;
    }
    String speaker = mention.voice().speaker();
    if (speaker == null) {
      return List.of();
    }
    if (!speaker.equals(speaking)) {
      spokeBefore = speaking;
      speaking = speaker;
    }
    if (isSpeaker(mention, speaker)) {
      speakers.remove(speaker.hashCode());
      speakers.put(speaker.hashCode(), entity);
    }
    return speakers.size() > MAX_SPEAKERS
        ? List.of(speakers.remove(speakers.keySet().iterator().next()))
        : List.of();
  }

  boolean holds(Entity entity) {
    return entity.equals(narrator) || speakers.containsValue(entity);
  }

  private static boolean isSpeaker(Mention mention, String speaker) {
    return !mention.voice().quoted()
        && (mention.form() == Form.I || mention.text() == speaker.hashCode());
  }
}
