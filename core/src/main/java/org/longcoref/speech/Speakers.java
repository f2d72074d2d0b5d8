package org.longcoref.speech;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.longcoref.bytes.Resources;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;
import org.longcoref.text.Span;

/**
 * Says who speaks each stretch of a document and to whom, from the outermost inwards, and has its
 * "I" and "you" follow.
 */
public final class Speakers {
  private static final ClueWeights FITTED =
      ClueWeights.parse(Resources.text(Speakers.class, "clues.tsv"));

  /** Below this chance, the likeliest speaker is a guess. */
  private static final double KNOWN = 0.35;

  /** Lower, since a speech may well be to several, and any of them is a fair answer. */
  private static final double KNOWN_ADDRESSEE = 0.15;

  /** After so many words with no speech, a conversation is over. The cap bounds the memory. */
  private static final int LULL = 400;

  private static final int MOST_SPEECHES = 500;

  /** Who speaks to whom; either may be {@link Clues#NOBODY}. */
  record Choice(int speaker, int addressee, double confidence) {}

  private final Links links;
  private final Outline outline;
  private final Roles roles;
  private final Profile[] profiles;
  private final ClueWeights weights;
  private final Pronouns pronouns;
  private final Map<Integer, List<Integer>> children = new HashMap<>();
  private final Map<Integer, Quotation> found = new TreeMap<>();

  Speakers(Links links, Outline outline, ClueWeights weights) {
    this.links = links;
    this.outline = outline;
    this.roles = new Roles(links, outline);
    this.profiles = Profile.of(links, roles);
    this.weights = weights;
    this.pronouns = new Pronouns(links, outline, roles, profiles);
    for (int stretch = 0; stretch < outline.stretches().size(); stretch++) {
      children.computeIfAbsent(outline.parentOf(stretch), parent -> new ArrayList<>()).add(stretch);
    }
  }

  /**
   * Moves mentions among the entities of {@code links}. Gives a quotation for each stretch of the
   * outline.
   */
  public static List<Quotation> settle(Links links, Outline outline) {
    return new Speakers(links, outline, FITTED).settle();
  }

  List<Quotation> settle() {
    settleWithin(Outline.NARRATION, narrator());
    Map<Integer, Integer> numbers = new HashMap<>();
    return found.values().stream()
        .map(
            one ->
                new Quotation(
                    one.span(),
                    numbers.computeIfAbsent(one.speech(), first -> numbers.size()),
                    one.speaker(),
                    one.addressee(),
                    one.confidence()))
        .toList();
  }

  int narrator() {
    return IntStream.range(0, profiles.length)
        .boxed()
        .filter(
            entity ->
                profiles[entity].narrations() > 0
                    && 4 * profiles[entity].narrations() > profiles[entity].mentions())
        .max(Comparator.comparingInt(entity -> profiles[entity].narrations()))
        .orElse(Clues.NOBODY);
  }

  List<Speech> speechesWithin(int parent) {
    return Speech.of(children.getOrDefault(parent, List.of()), outline);
  }

  Clues clues(List<Speech> speeches, int parent, int narrator) {
    return new Clues(links, outline, roles, profiles, speeches, parent, narrator);
  }

  /** The end of the conversation that begins with this speech. */
  static int endOfConversation(List<Speech> speeches, int first) {
    int end = first + 1;
    while (end < speeches.size()
        && end - first < MOST_SPEECHES
        && speeches.get(end).span().first() - speeches.get(end - 1).span().last() < LULL) {
      end++;
    }
    return end;
  }

  private void settleWithin(int parent, int narrator) {
    if (!children.containsKey(parent)) {
      return;
    }
    GivenSpeakers given = new GivenSpeakers(links, outline, roles);
    given
        .choose(children.get(parent))
        .forEach(
            (stretch, choice) ->
                record(new Speech(List.of(stretch), spanOf(stretch)), stretch, choice, stretch));
    List<Speech> speeches = speechesWithin(parent);
    Clues clues = clues(speeches, parent, narrator);
    for (int first = 0, end; first < speeches.size(); first = end) {
      end = endOfConversation(speeches, first);
      List<Conversation.Node> nodes =
          IntStream.range(first, end).mapToObj(number -> weights.node(clues.of(number))).toList();
      Conversation.weigh(nodes, (speech, chances) -> {});
      Choice last = null;
      int id = -1;
      for (int number = first; number < end; number++) {
        Speech speech = speeches.get(number);
        Choice choice = given.signer(speech).orElse(likeliest(nodes.get(number - first)));
        boolean goesOn =
            last != null
                && last.speaker == choice.speaker
                && outline.paragraphs().areMarked()
                && outline.paragraphs().of(speech.span().first())
                    == outline.paragraphs().of(speeches.get(number - 1).span().last());
        id = goesOn ? id : speech.parts().get(0);
        record(speech, id, choice, speeches.get(first).parts().get(0));
        last = choice;
      }
    }
  }

  private void record(Speech speech, int id, Choice choice, int conversation) {
    Choice settled = pronouns.follow(speech, id, choice, conversation);
    for (int part : speech.parts()) {
      boolean known = choice.speaker != Clues.NOBODY;
      found.put(
          part,
          new Quotation(
              spanOf(part),
              id,
              known ? choice.speaker : null,
              choice.addressee == Clues.NOBODY ? null : choice.addressee,
              (float) choice.confidence));
      settleWithin(part, settled.speaker);
    }
  }

  private Span spanOf(int stretch) {
    return outline.stretches().get(stretch).span();
  }

  private static Choice likeliest(Conversation.Node node) {
    int count = node.entities.length;
    double[] speaking = new double[count];
    for (int state = 0; state < count * count; state++) {
      speaking[state / count] += node.chance(state);
    }
    int speaker = best(count, candidate -> speaking[candidate]);
    int addressee = best(count, candidate -> node.chance(speaker * count + candidate));
    boolean heard = node.chance(speaker * count + addressee) >= KNOWN_ADDRESSEE * speaking[speaker];
    return new Choice(
        speaking[speaker] >= KNOWN ? node.entities[speaker] : Clues.NOBODY,
        heard ? node.entities[addressee] : Clues.NOBODY,
        speaker == 0 ? 0 : speaking[speaker]);
  }

  /** Of the candidates after the first, which is nobody; unless there is no other. */
  private static int best(int count, IntToDoubleFunction chance) {
    return IntStream.range(Math.min(1, count - 1), count)
        .boxed()
        .max(Comparator.comparingDouble(chance::applyAsDouble))
        .orElseThrow();
  }
}
