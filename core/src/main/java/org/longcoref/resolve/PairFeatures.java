package org.longcoref.resolve;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Mention;
import org.longcoref.mention.Mention.Voice;
import org.longcoref.mention.Name;

/**
 * What the link scorer is told of a mention and an entity, as rows of one table.
 *
 * <p>Weights depend on every value here. A model uses the first so many features, so new ones go at
 * the end. The first two are the paper's; most of the rest are crossed with the mention's form.
 */
public final class PairFeatures {
  private static final int F = Form.COUNT;
  private static final int[] SIZES = {
    12, 10, 12, 3 * F, 4 * F, 2 * F, 12 * F, 8 * F, F * F, 2 * F, 10 * F, 5 * F, 27 * F, 24 * F,
    24 * F, 4 * F, 18 * F, 10 * F, 30 * F, 7 * F
  };

  public static final int COUNT = SIZES.length;

  private static final int[] OFFSETS = new int[COUNT + 1];

  static {
    for (int feature = 0; feature < COUNT; feature++) {
      OFFSETS[feature + 1] = OFFSETS[feature] + SIZES[feature];
    }
  }

  private final int count;
  private final int[] values = new int[COUNT];

  /** Writes the first {@code count} features. Not for use by several threads. */
  public PairFeatures(int count) {
    this.count = count;
  }

  /** The rows of the table that the first {@code count} features need. */
  public static int tableRows(int count) {
    return OFFSETS[count];
  }

  public void write(Mention mention, Entity entity, int[] into, int at) {
    Mention last = entity.last();
    Voice voice = mention.voice();
    int form = mention.form().index();
    int quoted = flag(voice.quoted());
    values[0] = bucket(mention.span().first() - last.span().first(), 12);
    values[1] = bucket(entity.mentionCount(), 10);
    values[2] = bucket(mention.number() - last.number(), 12);
    values[3] =
        (entity.texts.contains(mention.text())
                    ? 2
                    : flag(entity.lastWords.contains(mention.lastWord())))
                * F
            + form;
    values[4] = sharedCapitals(mention.capitals(), entity.capitals) * F + form;
    values[5] = flag(entity.formCounts[form] > 0) * F + form;
    values[6] = (Math.min(voice.turns() - last.voice().turns(), 5) * 2 + quoted) * F + form;
    values[7] = bucket(mention.sentence() - last.sentence(), 8) * F + form;
    values[8] = last.form().index() * F + form;
    values[9] = flag(mention.span().first() <= last.span().last()) * F + form;
    values[10] = nameMatch(mention, entity) * F + form;
    values[11] = agreement(entity.agreement()) * F + mention.agreement().index();
    values[12] =
        ((sameSpeaker(voice, last) * 3 + sameSpeaker(voice, entity.lastAsSpeaker)) * 3
                    + sameSpeaker(voice, entity.lastAsListener))
                * F
            + form;
    values[13] = turnsSince(voice, entity.lastAsSpeaker) * F + form;
    values[14] = turnsSince(voice, entity.lastAsListener) * F + form;
    values[15] = (flag(entity.narrations() > 0) * 2 + quoted) * F + form;
    values[16] =
        ((entity.lastUnquoted == null
                            ? 8
                            : bucket(mention.sentence() - entity.lastUnquoted.sentence(), 8))
                        * 2
                    + quoted)
                * F
            + form;
    values[17] = tagMatch(mention, entity) * F + form;
    values[18] = headMatch(mention, entity) * F + form;
    values[19] = bucket(Math.max(0, mention.span().first() - last.span().last()), 7) * F + form;
    for (int feature = 0; feature < count; feature++) {
      into[at + feature] = OFFSETS[feature] + values[feature];
    }
  }

  /** Exact up to 4, then by powers of two. */
  private static int bucket(int n, int size) {
    return Math.min(n <= 4 ? n : 34 - Integer.numberOfLeadingZeros(n), size - 1);
  }

  private static int flag(boolean value) {
    return value ? 1 : 0;
  }

  private static int sharedCapitals(List<Integer> capitals, RecentHashes known) {
    if (capitals.isEmpty() || known.isEmpty()) {
      return 0;
    }
    int shared = 0;
    for (int capital : capitals) {
      shared += flag(known.contains(capital));
    }
    return 1 + flag(shared > 0) + flag(shared == capitals.size());
  }

  @SuppressWarnings("EnumOrdinal")
  private static int headMatch(Mention mention, Entity entity) {
    int match =
        entity.texts.contains(mention.text())
            ? 2
            : flag(entity.heads.contains(mention.phrase().head()));
    boolean endsInHead = mention.phrase().head() == mention.lastWord();
    return (mention.phrase().opening().ordinal() * 3 + match) * 2 + flag(endsInHead);
  }

  private static int nameMatch(Mention mention, Entity entity) {
    if (mention.name() == null) {
      return flag(!entity.names.isEmpty());
    }
    Name.Relation relation = entity.relationTo(mention.name());
    if (relation == null) {
      return 2;
    }
    return switch (relation) {
      case UNRELATED -> 3;
      case RIVAL -> 4;
      case COMPATIBLE -> 5;
      case SAME -> 6;
    };
  }

  private static int agreement(@Nullable Form form) {
    return form == null ? 0 : form == Form.THEY ? 4 : form.index() - Form.HE.index() + 1;
  }

  private static int sameSpeaker(Voice voice, @Nullable Mention earlier) {
    if (voice.speaker() == null || earlier == null) {
      return 0;
    }
    return voice.speaker().equals(earlier.voice().speaker()) ? 1 : 2;
  }

  /** Speakers alternate, so the count of marks since an entity spoke says whose turn it is. */
  private static int turnsSince(Voice voice, @Nullable Mention earlier) {
    int turns = earlier == null ? 7 : Math.min(voice.turns() - earlier.voice().turns(), 6);
    return turns * 3 + (voice.isTag() ? 2 : flag(voice.quoted()));
  }

  private static int tagMatch(Mention mention, Entity entity) {
    Mention tag = mention.voice().tag();
    if (tag == null) {
      return 0;
    }
    if (tag.number() < mention.number()
        && entity.lastAsSpeaker != null
        && entity.lastAsSpeaker.number() >= tag.number()) {
      return 1;
    }
    if (tag.name() != null) {
      Name.Relation relation = entity.relationTo(tag.name());
      return relation == null ? 2 : 3 + flag(relation.compareTo(Name.Relation.COMPATIBLE) >= 0);
    }
    if (tag.form() == Form.I) {
      return entity.narrations() > 0 ? 4 : 3;
    }
    if (tag.form().isPronoun()) {
      return entity.agreement() == null ? 5 : 6 + flag(entity.agreement() == tag.form());
    }
    return 8 + flag(entity.lastWords.contains(tag.lastWord()));
  }
}
