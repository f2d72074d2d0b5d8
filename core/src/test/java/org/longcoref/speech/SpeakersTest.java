package org.longcoref.speech;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.cast.Cast;
import org.longcoref.cast.Joiner;
import org.longcoref.cast.Votes;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Marked;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Pieces;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/**
 * The marks give the right clusters. The linker is taken to have made one entity of every "I" and
 * "you" in speech.
 */
class SpeakersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{1 Tom} met {2 Ann}. “{1 I} know,” said {1 Tom}.",
        "{1 Mr. Hale} sat. From the door {2 Ann} whispered, “{2 I} heard it.”",
        "“Who is it?” asked {1 Tom}.\n\n“{2 I},” said {2 Ann}.\n\n“Are {2 you} cold? {1 I} am.”\n\n“{2 I} am not. Why are {1 you}?”\n\n“{1 I} swam.”",
        "{1 Mr. Hale} met {2 Ann} and {3 Ned}.\n\n“Do {2 you} sing, {2 Ann}?” asked {1 Mr. Hale}.\n\n“{2 I} do, {1 sir}.”",
        "“{1 I} asked {2 Ned},” said {1 Ann}, “and {2 he} said, ‘{2 I} have none.’ So {1 I} left.”",
        "“{1 I} wrote to {2 Mr. Pike},” said {1 Ann}. “{2 His} only answer was, ‘{2 I} am busy.’ {1 I} gave up.”",
        "{1 Tom} waited and {1 he} frowned, but {2 Ann}'s last words were: “{2 I} will not.”",
        "{1 I} found {2 Holt} at home.\n\n“{1 You} are late,” said {2 Holt}.\n\n“{1 I} was kept,” {1 I} answered.",
        "{1 Tom} kicked the tyre. “{1 I} give up.”\n\n{2 Ann} waited until {1 he} sat. “{2 I} told {1 you}.”",
        "{1 Ms. Wu} wrote books. “Hale is a genius,” {1 she} told the paper. “{1 I} am a gossip.”\n\n{2 Mr. Lee} said no more.",
        "Dear {1 Simon},\n\n{2 I} have sold it. {1 You} may keep the oars.\n\nYours,\n{2 Harriet}",
        "{1 Maud} found a note.\n\n\"{2 I} have gone to the market.\n\nLove,\n{2 George}\"",
        "{1 Ada}: Did {2 you} feed it?\n{2 You}: {2 I} thought {1 you} had.\n{1 Ada}: {1 I} was out.",
        "From: {1 Ada}\nTo: {2 Ben}\n\n{1 I} left them for {2 you}.",
        "The market moves indoors. “{1 I} lost half {1 my} stock,” said {1 Devi Rao}, who sells scarves."
      })
  void iIsTheSpeakerAndYouTheAddressee(String marked) {
    Marked text = Marked.of(marked);
    Links links = muddled(text);

    Speakers.settle(links, new Outline(text.document()));

    assertThat(text.clustersOf(links)).isEqualTo(text.clustersOf(text.links(text::labelOf)));
  }

  @Test
  void thePartsOfASpeechShareItsNumberAndAnUnknownSpeakerIsNull() {
    Marked text =
        Marked.of(
            "“Come,” said {1 Ann}, “and sit.” {1 She} smiled. “Do.”\n\n"
                + "It rained. ".repeat(1100)
                + "\n\n“{2 I} see {3 you}!”");

    List<Quotation> found = Speakers.settle(muddled(text), new Outline(text.document()));

    assertThat(found)
        .extracting(one -> one.speech() + " " + one.speaker())
        .containsExactly("0 0", "0 0", "0 0", "1 null");
    assertThat(found.get(0).confidence()).isGreaterThan(0.9f);
  }

  @Test
  void aSpeakersHeIsAnotherPersonAndNeverAThingThatWasOnceCalledHe() {
    Marked text =
        Marked.of(
            "{2 Mr. Hale} left. {3 The cart} stood. {3 It} creaked, {3 it} shook, {3 it} sank, and {3 he} was wet.\n\n“{1 He} is gone, {4 Ann},” said {1 Mr. Wu}.");
    Links links = text.links(text::labelOf);

    Speakers.settle(links, new Outline(text.document()));

    assertThat(text.clustersOf(links)).contains(List.of("Mr. Hale", "He"));
  }

  @Test
  void aWeOfOneConversationIsNotThatOfTheNext() {
    Marked text =
        Marked.of(
            "“{1 We} go, and {1 we} stay,” said {2 Ann}.\n\n"
                + "It rained. ".repeat(200)
                + "\n\n“{1 We} ride,” said {3 Tom}.");
    Links links = text.links(text::labelOf);

    Speakers.settle(links, new Outline(text.document()));

    assertThat(text.clustersOf(links)).contains(List.of("We", "we"), List.of("We"));
  }

  @Property(seed = "2", tries = 1500)
  void whateverTheTextAndTheLinksNoQuotationsIIsItsYou(
      @ForAll("texts") String written, @ForAll long seed) {
    Document document = Splitter.split("d", written);
    List<Candidate> candidates =
        IntStream.range(0, document.wordCount())
            .filter(word -> document.word(word).matches("I|you|we|he|sir|Ann|Tom|Hale"))
            .mapToObj(word -> new Candidate(new Span(word, word), 1, 0, null))
            .toList();
    Random random = new Random(seed);
    Links links =
        new Marked(
                document,
                new MentionReader(new Wording(document, Wording.Style.PLAIN)).read(candidates),
                Map.of())
            .links(mention -> random.nextInt(3));
    Outline outline = new Outline(document);

    Joiner.join(links, outline, new Votes(), Cast.NONE);
    List<Quotation> found = Speakers.settle(links, outline);

    assertThat(found)
        .hasSameSizeAs(outline.stretches())
        .allMatch(
            one ->
                one.confidence() >= 0
                    && one.confidence() <= 1
                    && (one.speaker() == null || !one.speaker().equals(one.addressee())));
    Map<List<Integer>, Form> meanings = new HashMap<>();
    for (int mention = 0; mention < links.size(); mention++) {
      Form form = links.get(mention).form();
      int stretch = outline.stretchOf(links.get(mention).span().first());
      if (stretch != Outline.NARRATION && (form == Form.I || form == Form.YOU)) {
        assertThat(
                meanings.computeIfAbsent(List.of(stretch, links.entityOf(mention)), first -> form))
            .isEqualTo(form);
      }
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Pieces.OF_TALK.list().ofMaxSize(30).map(pieces -> String.join("", pieces));
  }

  private static Links muddled(Marked text) {
    Outline outline = new Outline(text.document());
    return text.links(
        mention ->
            outline.stretchOf(mention.span().first()) != Outline.NARRATION
                    && mention.name() == null
                    && mention.form() != Form.HE
                ? 99
                : text.labelOf(mention));
  }
}
