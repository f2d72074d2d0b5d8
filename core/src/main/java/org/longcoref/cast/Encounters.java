package org.longcoref.cast;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.longcoref.mention.Links;
import org.longcoref.outline.Marks;
import org.longcoref.outline.Outline;
import org.longcoref.speech.Quotation;
import org.longcoref.speech.Roles;
import org.longcoref.speech.Speakers;
import org.longcoref.speech.Tags;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** What a document shows of each pair of personas that meet in it. */
final class Encounters {
  private static final int SCENE_WORDS = 300;
  private static final int SCENE_NAMES = 12;
  private static final int REPLY_WORDS = 60;

  /** What has been seen of a pair. */
  static final class Tally {
    /** They were named in turn, in one scene. */
    int near;

    /** They were named in one sentence, by one voice. */
    int together;

    /** As "Ann and Tom". */
    int conjoined;

    /** One spoke, and the other replied; the tags name both. */
    int exchanges;

    /** One spoke of the other, or called them. */
    int spokeOf;

    /** One was called by name, in a speech that by all other signs was to the other. */
    int answered;

    double votes;

    void add(Tally other) {
      near += other.near;
      together += other.together;
      conjoined += other.conjoined;
      exchanges += other.exchanges;
      spokeOf += other.spokeOf;
      answered += other.answered;
      votes += other.votes;
    }
  }

  final Map<Votes.Pair, Tally> tallies = new LinkedHashMap<>();

  private final Links links;
  private final Roles roles;
  private final Personas personas;

  Encounters(Links links, Outline outline, Roles roles, Personas personas, Votes votes) {
    this.links = links;
    this.roles = roles;
    this.personas = personas;
    countScenes(outline.marks());
    countExchanges(Tags.of(links, outline, roles));
    countCalls(outline);
    Map<Integer, Persona> main = new HashMap<>();
    personas.all.stream()
        .filter(persona -> persona.name != null)
        .forEach(
            persona ->
                main.merge(
                    persona.linked, persona, (one, other) -> other.uses > one.uses ? other : one));
    votes.chances.forEach(
        (pair, chance) -> {
          Persona one = main.get(pair.one());
          Persona other = main.get(pair.other());
          if (one != null && other != null) {
            tally(one.number, other.number).votes += chance;
          }
        });
  }

  private void countScenes(Marks marks) {
    Deque<Integer> scene = new ArrayDeque<>();
    Document document = links.document();
    for (int mention : personas.naming.stream().toArray()) {
      Span span = links.get(mention).span();
      scene.removeIf(seen -> span.first() - links.get(seen).span().first() > SCENE_WORDS);
      // Only those named since this one last was, so that one name is not met again and again.
      for (Iterator<Integer> earlier = scene.descendingIterator(); earlier.hasNext(); ) {
        int seen = earlier.next();
        if (personas.of[seen] == personas.of[mention]) {
          earlier.remove();
          break;
        }
        Span before = links.get(seen).span();
        Tally tally = tally(personas.of[seen], personas.of[mention]);
        tally.near++;
        boolean apposed =
            span.first() - before.last() <= 2 && !marks.lower(span.first() - 1).equals("and");
        // As in "Ida Wu found the Wu effect".
        boolean namesAThing = marks.lower(span.first() - 1).equals("the");
        tally.together +=
            !apposed
                    && !namesAThing
                    && document.sentenceOf(before.first()) == document.sentenceOf(span.first())
                    && roles.stretchOf(seen) == roles.stretchOf(mention)
                ? 1
                : 0;
        tally.conjoined +=
            before.last() + 2 == span.first() && marks.lower(span.first() - 1).equals("and")
                ? 1
                : 0;
      }
      scene.addLast(mention);
      if (scene.size() > SCENE_NAMES) {
        scene.removeFirst();
      }
    }
  }

  private void countExchanges(List<Tags.Tagged> speeches) {
    for (int at = 0; at < speeches.size(); at++) {
      Tags.Tagged speech = speeches.get(at);
      if (!isNamed(speech)) {
        continue;
      }
      int speaker = personas.of[speech.tag()];
      if (at > 0
          && isNamed(speeches.get(at - 1))
          && speech.followsAtOnce(speeches.get(at - 1), REPLY_WORDS)
          && personas.of[speeches.get(at - 1).tag()] != speaker) {
        tally(speaker, personas.of[speeches.get(at - 1).tag()]).exchanges++;
      }
      links
          .within(speech.span())
          .filter(
              one ->
                  personas.naming.get(one)
                      && roles.stretchOf(one) != Outline.NARRATION
                      && personas.of[one] != speaker)
          .forEach(one -> tally(speaker, personas.of[one]).spokeOf++);
    }
  }

  /**
   * The addressees are found with the names that are called left out, or they would be those names.
   */
  private void countCalls(Outline outline) {
    IntPredicate isCall =
        mention -> personas.naming.get(mention) && roles.of(mention) == Roles.Role.CALLED;
    int[] calls = IntStream.range(0, links.size()).filter(isCall).toArray();
    if (calls.length == 0) {
      return;
    }
    int[] others = IntStream.range(0, links.size()).filter(isCall.negate()).toArray();
    int count = personas.all.size();
    Links deaf =
        new Links(
            links.document(),
            IntStream.of(others).mapToObj(links::get).toList(),
            IntStream.of(others)
                .map(
                    mention ->
                        personas.of[mention] != Personas.NONE
                            ? personas.of[mention]
                            : count + links.entityOf(mention))
                .toArray());
    List<Quotation> quotations = Speakers.settle(deaf, outline);
    for (int call : calls) {
      Integer addressee = quotations.get(roles.stretchOf(call)).addressee();
      if (addressee != null && addressee < count && addressee != personas.of[call]) {
        tally(addressee, personas.of[call]).answered++;
      }
    }
  }

  private boolean isNamed(Tags.Tagged speech) {
    return speech.tag() >= 0 && personas.naming.get(speech.tag());
  }

  private Tally tally(int one, int other) {
    return tallies.computeIfAbsent(Votes.Pair.of(one, other), pair -> new Tally());
  }
}
