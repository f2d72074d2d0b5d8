package org.longcoref.speech;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Name;
import org.longcoref.outline.Outline;

/**
 * What a whole document says of an entity, apart from the "I" and "you" of speech, which are yet to
 * be settled.
 */
final class Profile {
  private static final int TITLE_WEIGHT = 5;

  private final int[] forms = new int[Form.COUNT];
  private int names;
  private int tags;
  private int calls;
  private int acts;
  private int narrations;
  private int things;
  private int mentions;

  static Profile[] of(Links links, Roles roles) {
    Profile[] profiles = new Profile[links.entityCount()];
    Arrays.setAll(profiles, entity -> new Profile());
    for (int mention = 0; mention < links.size(); mention++) {
      Links.Item item = links.get(mention);
      boolean spoken = roles.stretchOf(mention) != Outline.NARRATION;
      if (!spoken || (item.form() != Form.I && item.form() != Form.YOU)) {
        profiles[links.entityOf(mention)].add(item, roles.of(mention), spoken);
      }
    }
    return profiles;
  }

  /** HE, SHE, or THEY for a group; null if nothing shows. */
  @Nullable Form gender() {
    int he = forms[Form.HE.index()];
    int she = forms[Form.SHE.index()];
    int many = forms[Form.THEY.index()] + forms[Form.WE.index()];
    return he + she + many == 0
        ? null
        : many > he + she ? Form.THEY : he >= she ? Form.HE : Form.SHE;
  }

  boolean mayTalk() {
    return mentions > 0
        && (tags + calls + narrations + acts > 0 || gender() == Form.HE || gender() == Form.SHE)
        && (tags > 0 || 2 * things <= mentions);
  }

  boolean isNamed() {
    return names > 0;
  }

  boolean isAThing() {
    return 2 * things > mentions;
  }

  int tags() {
    return tags;
  }

  int narrations() {
    return narrations;
  }

  int mentions() {
    return mentions;
  }

  private void add(Links.Item item, Roles.Role role, boolean spoken) {
    mentions++;
    forms[item.form().index()]++;
    Name name = item.name();
    if (name != null) {
      names++;
      if (name.gender() != null) {
        forms[name.gender().index()] += TITLE_WEIGHT;
      }
    }
    tags += role == Roles.Role.SAYS && !spoken ? 1 : 0;
    calls += role == Roles.Role.CALLED && name != null ? 1 : 0;
    acts +=
        role == Roles.Role.SUBJECT && !spoken && name != null && "person".equals(item.type())
            ? 1
            : 0;
    narrations += item.form() == Form.I ? 1 : 0;
    things += item.form() == Form.IT || item.isOfAThing() ? 1 : 0;
  }
}
