package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.cache.Cacheable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Mention;
import org.longcoref.mention.Name;

/**
 * What is remembered of an entity beside its vector. It is bounded, however often it is mentioned.
 */
public final class Entity implements Cacheable {
  private static final int MAX_NAMES = 8;
  private static final int SETTLING_MENTIONS = 4;
  private static final double SETTLING_SHARE = 0.8;
  private static final List<Form> AGREEING = List.of(Form.HE, Form.SHE, Form.IT, Form.THEY);

  final RecentHashes texts = new RecentHashes();
  final RecentHashes lastWords = new RecentHashes();
  final RecentHashes heads = new RecentHashes();
  final RecentHashes capitals = new RecentHashes();
  final List<Name> names = new ArrayList<>(1);
  final int[] formCounts = new int[Form.COUNT];

  private final int id;
  private final int[] agreements = new int[Form.COUNT];
  private int agreementCount;
  private int count;
  private int narrations;
  private int namings;
  private int namingsOfAThing;
  private Mention last;
  private @Nullable Form agreement;

  // Each is a word number, at first that of the first mention.
  int lastDescribed;
  int lastNarrated;

  @Nullable Mention lastUnquoted;
  @Nullable Mention lastAsSpeaker;
  @Nullable Mention lastAsListener;

  Entity(int id, Mention first) {
    this.id = id;
    this.last = first;
    this.lastDescribed = lastWord();
    this.lastNarrated = lastWord();
  }

  /** Its place among the document's entities, by first mention. */
  int id() {
    return id;
  }

  @Override
  public int mentionCount() {
    return count;
  }

  @Override
  public int lastWord() {
    return last.span().first();
  }

  public Mention last() {
    return last;
  }

  /** Which of he, she, it and they it is most often, counting titles. */
  @Nullable Form agreement() {
    return agreement;
  }

  /** Its agreement, if a title or nearly all of many pronouns leave no doubt of it. */
  @Nullable Form settledAgreement() {
    for (Name name : names) {
      if (name.gender() != null) {
        return name.gender();
      }
    }
    int agreeing = agreement == null ? 0 : agreements[agreement.index()];
    return agreeing >= SETTLING_MENTIONS && agreeing >= SETTLING_SHARE * agreementCount
        ? agreement
        : null;
  }

  /** Whether most of the mentions that name it are of no person or animal. */
  boolean isNamedAsAThing() {
    return 2 * namingsOfAThing > namings;
  }

  /** How often it has been an "I" outside quotation marks. */
  int narrations() {
    return narrations;
  }

  /** Whether it is more often a narrator's "I" than a "he" or a "she". */
  boolean mostlyNarrates() {
    return narrations > agreementCount;
  }

  /** The closest that any of its names comes to this one; null if it has none. */
  Name.@Nullable Relation relationTo(Name name) {
    Name.Relation closest = null;
    for (Name own : names) {
      Name.Relation relation = own.relationTo(name);
      if (closest == null || relation.compareTo(closest) > 0) {
        closest = relation;
      }
    }
    return closest;
  }

  void add(Mention mention) {
    count++;
    last = mention;
    texts.add(mention.text());
    lastWords.add(mention.lastWord());
    heads.add(mention.phrase().head());
    mention.capitals().forEach(capitals::add);
    formCounts[mention.form().index()]++;
    if (mention.name() != null && names.size() < MAX_NAMES && !names.contains(mention.name())) {
      names.add(mention.name());
    }
    if (mention.name() != null) {
      namings++;
      namingsOfAThing += mention.candidate().isOfAThing() ? 1 : 0;
    }
    Form agrees = mention.agreement();
    agreementCount += AGREEING.contains(agrees) ? 1 : 0;
    if (AGREEING.contains(agrees)
        && ++agreements[agrees.index()] > (agreement == null ? 0 : agreements[agreement.index()])) {
      agreement = agrees;
    }
    noteRole(mention);
  }

  private void noteRole(Mention mention) {
    if (!mention.form().isPronoun()) {
      lastDescribed = lastWord();
    }
    if (!mention.voice().quoted() || (mention.form() != Form.I && mention.form() != Form.YOU)) {
      lastNarrated = lastWord();
    }
    if (!mention.voice().quoted()) {
      lastUnquoted = mention;
    }
    if (mention.isNarrator()) {
      narrations++;
    }
    if (mention.voice().isTag() || (mention.form() == Form.I && !mention.isNarrator())) {
      lastAsSpeaker = mention;
    } else if (mention.form() == Form.YOU) {
      lastAsListener = mention;
    }
  }
}
