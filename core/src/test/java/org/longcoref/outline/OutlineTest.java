package org.longcoref.outline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;

class OutlineTest {
  private static final String PROSE =
      "It rained on the river all that day, and nobody crossed it. ".repeat(8) + "\n\n";

  @ParameterizedTest
  @ValueSource(strings = {"\"\"", "“”", "''", "‘’", "«»", "»«", "„“"})
  void everyStyleOfMarkGivesTheSameSpeech(String style) {
    String text =
        "<It's the boys' boat,> said Ann. <Go\nhome!>\n\nTom called it a <yacht> in jest.";

    assertThat(stretches(text.replace('<', style.charAt(0)).replace('>', style.charAt(1))))
        .extracting(words -> words.substring(1, words.length() - 1))
        .containsExactly("It's the boys' boat,", "Go\nhome!");
  }

  @Test
  void aDashOpensASpeechThatEndsAtItsTag() {
    assertThat(stretches("—Come here, said Tom. Are you deaf?\n\n—No.\n\nShe came."))
        .containsExactly("—Come here,", "Are you deaf?", "—No.");
    assertThat(stretches("— Eggs.\n\n— Milk.\n\n— Bread.")).isEmpty();
  }

  @Test
  void aSpeechRunsOverParagraphs() {
    Outline outline =
        new Outline(
            Splitter.split(
                "d",
                "\"We left at dawn, and by noon we had come as far as the mill.\n\n\"There we slept.\"\n\n\"Did you?\""));

    assertThat(outline.stretches())
        .extracting(Stretch::resumes)
        .containsExactly(false, true, false);
  }

  @Test
  void aQuotationLiesWithinAnother() {
    Outline outline =
        new Outline(
            Splitter.split(
                "d", "“He said, ‘I have none.’ So I left.” \"She cried, \"Go!\" and I went.\""));

    assertThat(IntStream.range(0, outline.stretches().size()).map(outline::parentOf))
        .containsExactly(-1, 0, -1, 2);
  }

  @Test
  void aLostMarkCostsNoMoreThanItsOwnSpeech() {
    assertThat(stretches("\"Go, said Ann.\n\nIt rained.\n\nCome in!\" said Tom.\n\n\"No.\""))
        .containsExactly("\"Go,", "Come in!\"", "\"No.\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ada Wu: I fixed it.\nBen: You did?\nAda Wu: Yes.",
        "Ada Wu  0:12\nI fixed it.\n\nBen  1:02:19\nYou did?\n\nAda Wu  1:03:00\nYes.",
        "[Ada Wu] 10:02:11\nI fixed it.\n\n[Ben] 10:02:15\nYou did?\n\n[Ada Wu] 10:02:19\nYes.",
        "[10:02 AM] Ada Wu\nI fixed it.\n[10:03 AM] Ben\nYou did?\n[10:04 AM] Ada Wu\nYes.",
        "10:02:11 From Ada Wu to Everyone: I fixed it.\n10:02:15 From Ben to Everyone: You did?\n10:02:19 From Ada Wu to Everyone: Yes.",
        "12/03/2024, 09:14 - Ada Wu: I fixed it.\n12/03/2024, 09:15 - You: You did?\n12/03/2024, 09:16 - Ada Wu: Yes.",
        "[09:14] <ada> I fixed it.\n[09:15] <ben> You did?\n[09:16] <ada> Yes.",
        "WEBVTT\n\n1\n00:02.000 --> 00:05.000\n<v Ada Wu>I fixed it.\n\n2\n00:05.200 --> 00:09.000\n<v Ben>You did?\n\n3\n00:09.300 --> 00:11.000\n<v Ada Wu>Yes.",
        "ADA. I fixed it.\n\nBEN. You did?\n\nADA. Yes.",
        "ACT I\n\nADA\nI fixed it.\n\nBEN\nYou did?\n\nADA\nYes.",
        "From: Ada Wu <ada@example.org>\nTo: Ben\nSubject: Lock\n\nI fixed it.\n\nFrom: Ben\nSent: Monday\nTo: Ada Wu\n\nYou did?\n\nOn 3 May 2024 at 10:02, Ada Wu wrote:\nYes."
      })
  void everyLayoutOfATranscriptGivesTheSameTurns(String text) {
    assertThat(stretches(text)).containsExactly("I fixed it.", "You did?", "Yes.");
    assertThat(
            Splitter.split("d", text).speakers().stream()
                .filter(name -> !name.isEmpty())
                .distinct())
        .hasSize(2);
  }

  @Test
  void aBookHasFrontMatterChaptersAndBackMatter() {
    String book =
        "The Project Gutenberg eBook of Rain\n\n*** START OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\nRAIN\n\nby Ida Wu\n\nCONTENTS\n\nCHAPTER I. The Ferry\n\nCHAPTER II. The Mill\n\nPREFACE\n\n"
            + PROSE
            + "CHAPTER I.\nThe Ferry\n\n"
            + PROSE
            + "Chapter Two\n\nTHE MILL\n\n"
            + PROSE
            + "*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\n"
            + PROSE;

    assertThat(new Outline(Splitter.split("d", book)).sections())
        .extracting(section -> section.kind() + " " + section.title())
        .containsExactly(
            "FRONT_MATTER null",
            "CHAPTER CHAPTER I. The Ferry",
            "CHAPTER Chapter Two THE MILL",
            "BACK_MATTER null");
    assertThat(new Outline(Splitter.split("d", "Flood\n\nBy Ida Wu\n\n" + PROSE)).sections())
        .isEmpty();
  }

  @Property(seed = "1", tries = 2000)
  void anyTextHasStretchesThatNestAndSectionsThatCoverIt(@ForAll("texts") String text) {
    Document document = Splitter.split("d", text);
    Outline outline = new Outline(document);

    for (Stretch stretch : outline.stretches()) {
      assertThat(stretch.span().last()).isLessThan(document.wordCount());
      assertThat(outline.stretches()).noneMatch(other -> other.span().crosses(stretch.span()));
    }
    assertThat(outline.sections().stream().mapToInt(section -> section.span().length()).sum())
        .isIn(0, document.wordCount());
  }

  @Provide
  Arbitrary<String> texts() {
    return Pieces.OF_TALK.list().ofMaxSize(25).map(pieces -> String.join("", pieces));
  }

  private static List<String> stretches(String text) {
    Document document = Splitter.split("d", text);
    return new Outline(document)
        .stretches().stream().map(stretch -> document.text(stretch.span())).toList();
  }
}
