package org.longcoref.cast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Name;
import org.longcoref.outline.Outline;
import org.longcoref.speech.Roles;

/**
 * Deals a document's mentions to personas. A name has its own, and any other mention follows the
 * latest name of its linked entity.
 */
final class Personas {
  static final int NONE = -1;

  final List<Persona> all = new ArrayList<>();
  final Persona narrator = add(null);

  /** By mention; {@link #NONE} for one whose entity has no name, and for front and back matter. */
  final int[] of;

  /** The mentions that are their persona's name, or a narrator's "I". */
  final BitSet naming = new BitSet();

  private final Map<Object, Persona> byName = new HashMap<>();

  Personas(Links links, Outline outline, Roles roles, Cast cast) {
    of = new int[links.size()];
    Arrays.fill(of, NONE);
    Cast.Lookup listed = cast.lookup(links.document().id());
    narrator.member = listed.narrator();
    int telling = narratingEntity(links, outline, roles);
    Map<Integer, Integer> latest = new HashMap<>();
    Map<Integer, Integer> earliest = new HashMap<>();
    for (int mention = 0; mention < of.length; mention++) {
      Links.Item item = links.get(mention);
      if (!outline.isInBody(item.span().first())) {
        continue;
      }
      int entity = links.entityOf(mention);
      boolean narrated = roles.stretchOf(mention) == Outline.NARRATION;
      Cast.Member member = item.form().isPronoun() ? null : listed.memberAt(links.document(), item);
      Persona persona =
          item.form() == Form.I && narrated && telling != NONE
              ? narrator
              : item.name() != null
                  ? byName.computeIfAbsent(item.name(), unseen -> add(item.name()))
                  : member != null ? byName.computeIfAbsent(member, unseen -> add(null)) : null;
      if (persona != null) {
        naming.set(mention);
        persona.member = member != null ? member : persona.member;
        persona.linked = persona.uses++ == 0 ? entity : persona.linked;
        persona.narrated += narrated ? 1 : 0;
        persona.called += roles.of(mention) == Roles.Role.CALLED ? 1 : 0;
        persona.tags += narrated && roles.of(mention) == Roles.Role.SAYS ? 1 : 0;
        persona.things += item.isOfAThing() ? 1 : 0;
        persona.people += "person".equals(item.type()) ? 1 : 0;
        latest.put(entity, persona.number);
        earliest.putIfAbsent(entity, persona.number);
      }
      of[mention] = latest.getOrDefault(entity, NONE);
    }
    for (int mention = 0; mention < of.length; mention++) {
      if (of[mention] == NONE && outline.isInBody(links.get(mention).span().first())) {
        of[mention] = earliest.getOrDefault(links.entityOf(mention), NONE);
      }
      if (of[mention] != NONE && of[mention] != narrator.number) {
        all.get(of[mention]).forms[links.get(mention).form().index()]++;
      }
    }
  }

  private Persona add(@Nullable Name name) {
    all.add(new Persona(all.size(), name));
    return all.get(all.size() - 1);
  }

  /**
   * An "I" outside speech may be someone's thought. A narrator's is common, or is most of its
   * entity.
   */
  private static int narratingEntity(Links links, Outline outline, Roles roles) {
    int[] told = new int[links.entityCount()];
    int[] toldOf = new int[links.entityCount()];
    for (int mention = 0; mention < links.size(); mention++) {
      if (roles.stretchOf(mention) == Outline.NARRATION
          && outline.isInBody(links.get(mention).span().first())) {
        (links.get(mention).form() == Form.I ? told : toldOf)[links.entityOf(mention)]++;
      }
    }
    return IntStream.range(0, told.length)
        .boxed()
        .filter(entity -> told[entity] > toldOf[entity])
        .max(Comparator.comparingInt(entity -> told[entity]))
        .orElse(NONE);
  }
}
