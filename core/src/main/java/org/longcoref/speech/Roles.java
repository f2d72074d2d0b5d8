package org.longcoref.speech;

import java.util.Set;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Possessives;
import org.longcoref.outline.Marks;
import org.longcoref.outline.Outline;
import org.longcoref.outline.SpeechVerbs;
import org.longcoref.outline.Stretch;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/** The part that each mention plays in its sentence, as far as the words around it show. */
public final class Roles {
  /** A rough grammatical role. */
  public enum Role {
    /** The subject of a verb of speech. */
    SAYS,
    SUBJECT,
    /** After "to", or a verb of speech, as in "she asked him". */
    TOLD,
    OBJECT,
    POSSESSOR,
    /** Set off within speech, as in "Come, Tom!" */
    CALLED,
    OTHER
  }

  private static final Set<String> POSSESSIVE = WordList.of("my his your our their its mine hers");
  private static final Set<String> OBJECTIVE =
      WordList.of("me him her them us himself herself myself");
  private static final Set<String> PREPOSITIONS =
      WordList.of(
          "at of for with on upon from by in into about after before behind beside towards toward over than like near against between round without");
  private static final Set<String> SUBJECTIVE = WordList.of("he she i they we");
  private static final Set<String> NEVER_OBJECTS = WordList.of("he she i");
  private static final Set<String> PARTICLES = WordList.of("in on out");
  private static final Set<String> BEFORE_CLAUSE =
      WordList.of("and but then when while as so here that");
  private static final Set<String> AFTER_OBJECT = WordList.of("to and a the that as");
  private static final Set<String> DETERMINERS =
      WordList.of("a an the his her their your this that no some one nobody everybody");
  private static final Set<String> RELATIVES = WordList.of("who whom whose");
  private static final Set<String> BEFORE_VERB =
      WordList.of("had has then only now again would also quickly at last once ,");
  private static final Set<String> BEFORE_CALL =
      WordList.of(
          "oh o ah dear dearest my you now well yes no why good please hi hello thanks morning evening night bye old poor little");

  private final Links links;
  private final Outline outline;
  private final Marks marks;
  private final Role[] roles;
  private final int[] stretches;

  public Roles(Links links, Outline outline) {
    this.links = links;
    this.outline = outline;
    this.marks = outline.marks();
    this.roles = new Role[links.size()];
    this.stretches = new int[links.size()];
    int coveredTo = -1;
    int personTo = -1;
    for (int mention = 0; mention < roles.length; mention++) {
      Span span = links.get(mention).span();
      stretches[mention] = outline.stretchOf(span.first());
      boolean inner = span.last() <= coveredTo;
      roles[mention] =
          inner ? (isPossessor(span) ? Role.POSSESSOR : Role.OTHER) : read(mention, personTo);
      personTo = inner || links.get(mention).isOfAThing() ? personTo : span.last();
      coveredTo = Math.max(coveredTo, span.last());
    }
  }

  public Role of(int mention) {
    return roles[mention];
  }

  /** The innermost stretch of the outline that holds it. */
  public int stretchOf(int mention) {
    return stretches[mention];
  }

  /**
   * The verb of speech that follows a mention, or that stands before it as in "said Tom"; or -1.
   */
  int verbOf(Span span) {
    int before = span.first() - (PARTICLES.contains(marks.lower(span.first() - 1)) ? 2 : 1);
    if (before > 0
        && SpeechVerbs.isOne(marks.lower(before))
        && (!marks.isWord(before - 1) || marks.lower(before - 1).endsWith("ly"))
        && !marks.lower(before).endsWith("ing")
        && !OBJECTIVE.contains(marks.document().text(span))) {
      return before;
    }
    int after = span.last() + 1;
    while (after < span.last() + 4
        && (BEFORE_VERB.contains(marks.lower(after))
            || (marks.lower(after).endsWith("ly") && !SpeechVerbs.isOne(marks.lower(after))))) {
      after++;
    }
    return SpeechVerbs.isOne(marks.lower(after))
            && outline.stretchOf(after) == outline.stretchOf(span.last())
            && !marks.lower(after).endsWith("ing")
        ? after
        : -1;
  }

  /**
   * @param previousEnd the last word of the latest mention that may be of a person
   */
  private Role read(int mention, int previousEnd) {
    Links.Item item = links.get(mention);
    Span span = item.span();
    String before = marks.lower(span.first() - 1);
    String word = span.length() == 1 ? marks.lower(span.first()) : "";
    if (isPossessor(span)) {
      return Role.POSSESSOR;
    }
    if (stretches[mention] != Outline.NARRATION
        && !item.form().isPronoun()
        && isSetOff(span, item.name() != null, previousEnd)) {
      return Role.CALLED;
    }
    if (before.equals("to")) {
      return Role.TOLD;
    }
    if (PREPOSITIONS.contains(before)
        && !NEVER_OBJECTS.contains(word)
        && verbOf(span) != span.first() - 2) {
      return Role.OBJECT;
    }
    if (!OBJECTIVE.contains(word) && verbOf(span) >= 0) {
      return Role.SAYS;
    }
    if (SUBJECTIVE.contains(word)) {
      return Role.SUBJECT;
    }
    if (SpeechVerbs.isOne(before)) {
      return Role.TOLD;
    }
    if (OBJECTIVE.contains(word)) {
      return Role.OBJECT;
    }
    boolean opensClause =
        before.isEmpty() || !marks.isWord(span.first() - 1) || BEFORE_CLAUSE.contains(before);
    return opensClause ? Role.SUBJECT : Role.OTHER;
  }

  private boolean isPossessor(Span span) {
    String word = span.length() == 1 ? marks.lower(span.first()) : "";
    String next = marks.lower(span.last() + 1);
    return POSSESSIVE.contains(word)
        || next.equals("s")
        || Possessives.isEnding(next)
        || Possessives.isEnding(marks.lower(span.last()))
        || (word.equals("her")
            && !next.isEmpty()
            && marks.isWord(span.last() + 1)
            && !PREPOSITIONS.contains(next)
            && !AFTER_OBJECT.contains(next)
            && !next.endsWith("ly"));
  }

  private boolean isSetOff(Span span, boolean named, int previousEnd) {
    Stretch stretch = outline.stretches().get(outline.stretchOf(span.first()));
    int first = span.first();
    while (first > stretch.span().first() && BEFORE_CALL.contains(marks.lower(first - 1))) {
      first--;
    }
    boolean opens =
        first == stretch.span().first() || marks.isPause(first - 1) || marks.isMark(first - 1);
    boolean closes =
        span.last() >= stretch.span().last()
            || marks.isPause(span.last() + 1)
            || marks.isMark(span.last() + 1);
    boolean apposed =
        previousEnd >= 0
            && previousEnd == first - 2
            && marks.lower(first - 1).equals(",")
            && Form.ofPronoun(marks.lower(previousEnd)) == null
            && previousEnd >= stretch.span().first();
    boolean determined = DETERMINERS.contains(marks.lower(span.first()));
    return opens
        && closes
        && !apposed
        && !determined
        && span.length() <= (named ? 5 : 4)
        && !RELATIVES.contains(marks.lower(span.last() + 2));
  }
}
