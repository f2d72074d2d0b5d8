package org.longcoref.speech;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Stretch;

/** Has the words of a speech that mean its speaker or its addressee follow them. */
final class Pronouns {
  /** A "we" stays with a group that was described within so many words. */
  private static final int GROUP_IN_MIND = 300;

  private static final int MENTIONS_IN_MIND = 100;
  private static final double SURE = 0.7;

  /** An entity that is made up for one speech or conversation. */
  private record Own(Form form, int scope, int linked) {}

  private final Links links;
  private final Outline outline;
  private final Roles roles;
  private final Profile[] profiles;
  private final Map<Own, Integer> madeUp = new HashMap<>();

  Pronouns(Links links, Outline outline, Roles roles, Profile[] profiles) {
    this.links = links;
    this.outline = outline;
    this.roles = roles;
    this.profiles = profiles;
  }

  /** Gives the choice, with an entity of the speech's own for a speaker who is unknown. */
  Speakers.Choice follow(Speech speech, int id, Speakers.Choice choice, int conversation) {
    int speaker = choice.speaker() != Clues.NOBODY ? choice.speaker() : own(Form.I, id, 0);
    boolean turn = outline.stretches().get(speech.parts().get(0)).kind() == Stretch.Kind.TURN;
    for (int mention :
        links.within(speech.span()).filter(one -> speech.has(roles.stretchOf(one))).toArray()) {
      Links.Item item = links.get(mention);
      int linked = links.entityOf(mention);
      if (item.form() == Form.I) {
        links.move(mention, speaker);
      } else if (item.form() == Form.YOU
          || (roles.of(mention) == Roles.Role.CALLED && item.name() == null && isOfAPerson(item))) {
        boolean unheard = choice.addressee() == Clues.NOBODY;
        // With no addressee, the linker's opinion is the best there is.
        boolean stays =
            linked != speaker
                && (isGroup(linked)
                    || (unheard
                        && (turn || (linked < profiles.length && profiles[linked].mayTalk()))));
        links.move(
            mention,
            stays ? linked : unheard ? own(Form.YOU, conversation, speaker) : choice.addressee());
      } else if ((item.form() == Form.HE || item.form() == Form.SHE)
          && choice.confidence() >= SURE
          && linked == speaker) {
        links.move(mention, thirdPerson(mention, speaker, choice.addressee()));
      } else if (item.form() == Form.WE && !turn && (!isGroup(linked) || !isInMind(mention))) {
        links.move(mention, own(Form.WE, conversation, linked));
      }
    }
    int tag = turn ? -1 : Tags.of(speech, links, outline, roles);
    if (tag >= 0
        && speaker < profiles.length
        && links.get(tag).form() == profiles[speaker].gender()) {
      links.move(tag, speaker);
    }
    return new Speakers.Choice(speaker, choice.addressee(), choice.confidence());
  }

  /**
   * Nobody says "he" of themselves, so it is the last such person mentioned who is not in the
   * conversation.
   */
  private int thirdPerson(int mention, int speaker, int addressee) {
    for (int earlier = mention - 1; earlier >= Math.max(0, mention - MENTIONS_IN_MIND); earlier--) {
      int entity = links.entityOf(earlier);
      if (entity != speaker
          && entity != addressee
          && entity < profiles.length
          && profiles[entity].mayTalk()
          && profiles[entity].gender() == links.get(mention).form()) {
        return entity;
      }
    }
    return links.entityOf(mention);
  }

  private boolean isOfAPerson(Links.Item item) {
    return Clues.FORMS_OF_ADDRESS.contains(outline.marks().lower(item.span().last()));
  }

  private boolean isGroup(int entity) {
    return entity < profiles.length && profiles[entity].gender() == Form.THEY;
  }

  private boolean isInMind(int mention) {
    int word = links.get(mention).span().first();
    return IntStream.range(links.firstFrom(word - GROUP_IN_MIND), mention)
        .anyMatch(
            earlier ->
                links.entityOf(earlier) == links.entityOf(mention)
                    && (links.get(earlier).form() != Form.WE
                        || roles.stretchOf(earlier) == Outline.NARRATION));
  }

  private int own(Form form, int scope, int linked) {
    return madeUp.computeIfAbsent(new Own(form, scope, linked), unseen -> links.newEntity());
  }
}
