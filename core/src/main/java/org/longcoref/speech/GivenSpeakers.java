package org.longcoref.speech;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Stretch;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** The speakers that the text itself gives: by a label, a header or a signature. */
final class GivenSpeakers {
  private final Links links;
  private final Outline outline;
  private final Roles roles;
  private final Map<String, Integer> byLabel = new HashMap<>();
  private final Set<Integer> labelled = new HashSet<>();
  private final Map<String, Integer> bearers = new HashMap<>();

  GivenSpeakers(Links links, Outline outline, Roles roles) {
    this.links = links;
    this.outline = outline;
    this.roles = roles;
  }

  /** For those of the stretches that are turns or letters, in order. */
  Map<Integer, Speakers.Choice> choose(List<Integer> stretches) {
    List<Integer> given =
        stretches.stream().filter(number -> stretch(number).kind() != Stretch.Kind.SPEECH).toList();
    int[] speakers = given.stream().mapToInt(this::speakerOf).toArray();
    Set<Integer> turnTakers = Set.copyOf(byLabel.values());
    Map<Integer, Speakers.Choice> choices = new LinkedHashMap<>();
    for (int at = 0; at < speakers.length; at++) {
      Stretch stretch = stretch(given.get(at));
      int speaker = speakers[at];
      int addressee = entityIn(stretch.to());
      if (addressee == Clues.NOBODY
          && stretch.to() == null
          && stretch.kind() == Stretch.Kind.TURN) {
        // Among three or more, only a name that is called settles who is meant.
        addressee =
            turnTakers.size() == 2
                ? turnTakers.stream().filter(other -> other != speaker).findFirst().orElseThrow()
                : called(given.get(at));
      }
      choices.put(
          given.get(at),
          new Speakers.Choice(speaker, addressee == speaker ? Clues.NOBODY : addressee, 1));
    }
    return choices;
  }

  /** Of a letter that stands in quotation marks. */
  Optional<Speakers.Choice> signer(Speech speech) {
    int signer =
        speech.parts().stream()
            .mapToInt(part -> entityIn(stretch(part).from()))
            .max()
            .orElseThrow();
    int greeted = called(speech.parts().get(0));
    return signer == Clues.NOBODY
        ? Optional.empty()
        : Optional.of(new Speakers.Choice(signer, greeted == signer ? Clues.NOBODY : greeted, 1));
  }

  private int speakerOf(int number) {
    Stretch stretch = stretch(number);
    if (stretch.kind() == Stretch.Kind.LETTER) {
      return entityIn(stretch.from());
    }
    Document document = links.document();
    String label =
        Objects.requireNonNull(document.speaker(document.sentenceOf(stretch.span().first())));
    int speaker =
        byLabel.computeIfAbsent(
            label.toLowerCase(Locale.ROOT),
            unseen -> {
              int entity = stretch.from() != null ? entityIn(stretch.from()) : bearerOf(label);
              // Two labels are two people.
              boolean usable =
                  entity != Clues.NOBODY && Form.ofPronoun(unseen) == null && labelled.add(entity);
              return usable ? entity : links.newEntity();
            });
    if (stretch.from() != null) {
      links
          .within(stretch.from())
          .filter(mention -> links.get(mention).span().equals(stretch.from()))
          .forEach(mention -> links.move(mention, speaker));
    }
    return speaker;
  }

  /**
   * A speaker from a field of the input is whoever has that name in the text, or else whom the
   * linker took for their "I".
   */
  private int bearerOf(String label) {
    Document document = links.document();
    if (bearers.isEmpty()) {
      IntStream.range(0, links.size())
          .filter(mention -> links.get(mention).name() != null)
          .forEach(
              mention ->
                  bearers.putIfAbsent(
                      document.text(links.get(mention).span()).toLowerCase(Locale.ROOT),
                      links.entityOf(mention)));
      IntStream.range(0, links.size())
          .filter(
              mention ->
                  links.get(mention).form() == Form.I
                      && roles.stretchOf(mention) != Outline.NARRATION
                      && stretch(roles.stretchOf(mention)).kind() == Stretch.Kind.TURN)
          .forEach(
              mention ->
                  bearers.putIfAbsent(
                      Objects.toString(
                              document.speaker(
                                  document.sentenceOf(links.get(mention).span().first())),
                              "")
                          .toLowerCase(Locale.ROOT),
                      links.entityOf(mention)));
      bearers.put("", Clues.NOBODY);
    }
    return bearers.getOrDefault(label.toLowerCase(Locale.ROOT), Clues.NOBODY);
  }

  private int called(int number) {
    return links
        .within(stretch(number).span())
        .filter(
            mention ->
                roles.stretchOf(mention) == number
                    && roles.of(mention) == Roles.Role.CALLED
                    && links.get(mention).name() != null)
        .map(links::entityOf)
        .findFirst()
        .orElse(Clues.NOBODY);
  }

  private int entityIn(@Nullable Span words) {
    return words == null
        ? Clues.NOBODY
        : links
            .within(words)
            .filter(mention -> links.get(mention).form() != Form.I)
            .map(links::entityOf)
            .findFirst()
            .orElse(Clues.NOBODY);
  }

  private Stretch stretch(int number) {
    return outline.stretches().get(number);
  }
}
