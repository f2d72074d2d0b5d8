package org.longcoref.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.longcoref.cast.Votes;
import org.longcoref.mention.Form;
import org.longcoref.mention.Mention;
import org.longcoref.mention.Name;
import org.longcoref.mention.Name.Relation;

/**
 * Names bring evicted entities back, and constrain links. This goes beyond the paper.
 *
 * <p>The scorer learned from 2,000 words at a time. Over a book its rare mistakes add up, until two
 * characters are one and each of the rest is several. Names do not drift, so they anchor the
 * entities: a name always goes to its own entity, and a wrong link of a pronoun ends at the next
 * name. Whether two names are one person is a decision that must not rest on one link, so where it
 * is in doubt they are kept apart here, and the cast's joiner decides at the end, on all the
 * evidence.
 */
final class NameRules implements Rules {
  /** A full name is commonly shortened within this many mentions of its introduction. */
  private static final int INTRODUCTION = 30;

  private static final int ADRIFT_WORDS = 1000;
  private static final int NAMING_WORDS = 100;

  /** Whoever has gone without a name for more mentions than this is no longer about to get one. */
  private static final int LONG_NAMELESS = 12;

  /** An "I" outside quotation marks may be a letter or a thought; this many are a narrator's. */
  private static final int NARRATIONS = 3;

  // Log odds that are added to the scorer's. Chosen on LitBank dev and the dev novels.
  private static final float PRONOUN_OF_CHARACTER = 2;
  private static final float NAME_OF_LONG_NAMELESS = -1;
  private static final float THING_AS_PERSON = -3;

  private final NameIndex index = new NameIndex();
  private final Acronyms acronyms = new Acronyms();
  private final Votes votes = new Votes();
  private @Nullable Entity narrator;

  @Override
  public List<Entity> contenders(Mention mention, List<Entity> cached) {
    Entity known = known(mention);
    Name name = mention.name();
    if (name == null) {
      return known != null
          ? List.of(known)
          : cached.stream().filter(entity -> allows(mention, entity)).toList();
    }
    // A name's scores are also evidence of aliases, so even those of forbidden links matter.
    Stream<Entity> recalled =
        known != null
            ? Stream.of(known)
            : index.namesakes(name).stream()
                .map(entry -> entry.entity)
                .filter(entity -> allows(mention, entity))
                .limit(8);
    return Stream.concat(cached.stream(), recalled).distinct().toList();
  }

  @Override
  public @Nullable Entity choose(Mention mention, List<Entity> entities, float[] scores) {
    Entity known = known(mention);
    if (known != null) {
      return known;
    }
    float[] weighed = scores.clone();
    for (int at = 0; at < scores.length; at++) {
      weighed[at] += priorOf(mention, entities.get(at));
    }
    return bestAllowed(mention, entities, weighed);
  }

  @Override
  public boolean allows(Mention mention, Entity entity) {
    Name name = mention.name();
    return agrees(mention, entity)
        && !isAdrift(mention, entity)
        && (name == null
            || (entity.names.isEmpty()
                ? awaitsName(mention, entity)
                : isSafeVariant(mention, name, entity) && !differInKind(mention, entity)));
  }

  @Override
  public List<Entity> linked(LinkScorer.Question question, float[] scores, Entity entity) {
    Mention mention = question.mention();

    if (narrator == null && entity.narrations() >= NARRATIONS && entity.mostlyNarrates()) {
      narrator = entity;
    }
    List<Entity> released = new ArrayList<>(acronyms.linked(mention, entity));
    if (mention.name() != null) {
      vote(entity, question.entities(), scores);
      released.addAll(index.use(mention.name(), entity));
    }
    return released;
  }

  /** Notes whom the scorer would have given a name to, had its own entity not been there. */
  private void vote(Entity own, List<Entity> entities, float[] scores) {
    double total = 1;
    for (int at = 0; at < scores.length; at++) {
      total += entities.get(at).equals(own) ? 0 : Math.exp(scores[at]);
    }
    for (int at = 0; at < scores.length; at++) {
      double chance = Math.exp(scores[at]) / total;
      if (chance > 0.1 && !entities.get(at).equals(own) && !entities.get(at).names.isEmpty()) {
        votes.add(own.id(), entities.get(at).id(), chance);
      }
    }
  }

  @Override
  public boolean holds(Entity entity) {
    return index.holds(entity) || acronyms.holds(entity) || entity.equals(narrator);
  }

  @Override
  public Votes votes() {
    return votes;
  }

  /** The entity that is settled without the scorer, if there is one. */
  private @Nullable Entity known(Mention mention) {
    if (mention.isNarrator()) {
      return narrator;
    }
    Entity bearer =
        mention.name() == null ? null : bearerOf(mention.name(), mention.candidate().isOfAThing());
    return bearer != null ? bearer : acronyms.bearerOf(mention);
  }

  /**
   * A name's own entity, but "Hale" is Mr. Hale. Left to the scorer it might begin as a woman, and
   * then refuse every "he" that could put it right.
   */
  private @Nullable Entity bearerOf(Name name, boolean isOfAThing) {
    NameIndex.Entry own = index.entryOf(name);
    boolean isAMan = own != null && own.entity.agreement() == Form.HE;
    List<NameIndex.Entry> men =
        name.title().isEmpty() && !isAMan && !isOfAThing ? index.menCalled(name) : List.of();
    if (men.size() == 1
        && men.get(0).name.title().equals("mr")
        && (own == null || own.uses <= men.get(0).uses)) {
      return men.get(0).entity;
    }
    return own == null ? null : own.entity;
  }

  /**
   * In a book a pronoun stands for a named character more often than in the openings that the
   * scorer learned from, and a new name is more often a newcomer's.
   */
  private static float priorOf(Mention mention, Entity entity) {
    if (callsAThingAPerson(mention, entity)) {
      return THING_AS_PERSON;
    }
    if (entity.names.isEmpty()) {
      boolean longNameless = entity.narrations() == 0 && entity.mentionCount() > LONG_NAMELESS;
      return mention.name() != null && longNameless ? NAME_OF_LONG_NAMELESS : 0;
    }
    if (entity.agreement() != Form.HE && entity.agreement() != Form.SHE) {
      return 0;
    }
    return switch (mention.form()) {
      case I, YOU, HE, SHE -> PRONOUN_OF_CHARACTER;
      default -> 0;
    };
  }

  /** A name is for good, so it is not given to someone who was last seen pages ago. */
  private static boolean awaitsName(Mention mention, Entity entity) {
    return mention.span().first() - entity.lastWord() < NAMING_WORDS
        || entity.narrations() > 0
        || entity.texts.contains(mention.text());
  }

  /**
   * An entity that has long been only a quoted "I" and "you", or only "they", would go on to
   * collect every such word in the book.
   */
  private static boolean isAdrift(Mention mention, Entity entity) {
    int anchor =
        switch (mention.form()) {
          case I, YOU -> mention.voice().quoted() ? entity.lastNarrated : Integer.MAX_VALUE;
          case THEY -> entity.lastDescribed;
          default -> Integer.MAX_VALUE;
        };
    return mention.span().first() - anchor > ADRIFT_WORDS;
  }

  /** "The driver" is not "a truck", however closely it follows. */
  private static boolean callsAThingAPerson(Mention mention, Entity entity) {
    return !mention.form().isPronoun()
        && "person".equals(mention.candidate().type())
        && !entity.last().form().isPronoun()
        && entity.last().candidate().isOfAThing()
        && !entity.texts.contains(mention.text());
  }

  /** Mr. Ford is not Ford, the company. */
  private static boolean differInKind(Mention mention, Entity entity) {
    return mention.candidate().type() != null
        && entity.isNamedAsAThing()
        && !mention.candidate().isOfAThing();
  }

  /** A man is never "she", and one named person is never "we" or "they". */
  private static boolean agrees(Mention mention, Entity entity) {
    Form own = mention.agreement();
    Form settled = entity.settledAgreement();
    if (settled == null || own == settled) {
      return true;
    }
    boolean gendered = own == Form.HE || own == Form.SHE;
    if (settled == Form.HE || settled == Form.SHE) {
      return !gendered && (entity.names.isEmpty() || (own != Form.WE && own != Form.THEY));
    }
    return !(settled == Form.THEY && gendered);
  }

  /**
   * A man's title may come or go, and a name that was just introduced may be shortened or filled
   * out. But one rival among the entity's names forbids it, or "Hale" would be a bridge from Mr.
   * Hale to Mrs. Hale.
   */
  private static boolean isSafeVariant(Mention mention, Name name, Entity entity) {
    boolean safe = false;
    for (Name own : entity.names) {
      Relation relation = own.relationTo(name);
      if (relation == Relation.RIVAL) {
        return false;
      }
      boolean shortened = name.words().size() < own.words().size();
      // A headline, or the text before an excerpt, has the short form first.
      boolean lengthened =
          own.title().isEmpty()
              && own.words().size() == 1
              && !own.isOffice()
              && name.words().size() > 1
              && entity.names.size() == 1
              && entity.last().sentence() < mention.sentence();
      boolean introduced =
          (shortened || lengthened) && entity.mentionCount() <= INTRODUCTION && !name.isMarried();
      safe |=
          relation == Relation.SAME
              || (relation == Relation.COMPATIBLE
                  && (introduced
                      || (own.words().equals(name.words())
                          && own.gender() != Form.SHE
                          && name.gender() != Form.SHE)));
    }
    return safe;
  }
}
