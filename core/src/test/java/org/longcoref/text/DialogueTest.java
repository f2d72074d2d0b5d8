package org.longcoref.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialogueTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", "\n\n"})
  void eachSentenceHasItsSpeakerAndTheLabelStaysInTheText(String lineEnd) {
    Document document =
        Splitter.split("d", "Ada: I fixed it." + lineEnd + "Ben: You did? I'm glad.");
    assertThat(SplitterTest.cut(document))
        .isEqualTo("Ada : I fixed it . | Ben : You did ? | I 'm glad .");
    assertThat(document.speakers()).containsExactly("Ada", "Ben", "Ben");
  }

  @Test
  void aTurnLastsUntilTheNextLabel() {
    String text =
        """
        Hearing of 3 May

        DR. WU (standing): I saw the boat leave
        before dawn.

        Nobody was aboard.
        Speaker 2: Are you sure?
        DR. WU: Quite.
        """;
    assertThat(Splitter.split("d", text).speakers())
        .containsExactly("", "DR. WU", "DR. WU", "Speaker 2", "DR. WU");
  }

  @Test
  void aChatLogNeedsNoCapitalsOrFullStops() {
    Document document = Splitter.split("d", "[09:14] ada_k: i fixed it\n[09:15] ben: you did");
    assertThat(SplitterTest.cut(document))
        .isEqualTo("[ 09:14 ] | ada_k : i fixed it | [ 09:15 ] | ben : you did");
    assertThat(document.speakers()).containsExactly("", "ada_k", "", "ben");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ada: I fixed it.",
        "She had one wish: to leave.\nHe had another: you know which.",
        "Note: I moved the keys.\nWarning: You must knock.",
        "From: here\nIt is far. Do you see?",
        "THE MILL\n\nI came. Did you?\n\nTHE FERRY\n\nI left.",
        "Colour: red\nSize: large\nColour: blue\nSize: small",
        "Apple: A fruit.\nBeet: A root.",
        "Pros: I like the lid.\nCons: My cup leaks.",
        "It was late.\nI had only one thing to say to\nAnn: I was sorry. And I said as much to\nTom: you know why."
      })
  void otherTextWithColonsHasNoSpeakers(String text) {
    assertThat(Splitter.split("d", text).speakers()).isEmpty();
  }

  @Test
  void aFewLinesOfAPlayDoNotGiveANovelSpeakers() {
    String text =
        "Ann: Who are you?\nTom: I am Tom.\nAnn: Go.\n\n" + "The rain fell.\n\n".repeat(20);
    assertThat(Splitter.split("d", text).speakers()).isEmpty();
  }
}
