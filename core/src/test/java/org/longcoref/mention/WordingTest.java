package org.longcoref.mention;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;

class WordingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "“I can’t,” said Tom.",
        "\"I can't,\" said Tom.",
        "‘I can’t,’ said Tom.",
        "'I can't,' said Tom."
      })
  void everyStyleOfQuotationReadsTheSame(String text) {
    assertThat(forms(Splitter.split("d", text))).isEqualTo("“ I ca n't , ” said Tom .");
    assertThat(quoted(Splitter.split("d", text))).isEqualTo("I ca n't ,");
  }

  @Test
  void accentsDashesAndBracketsHaveOneSpelling() {
    assertThat(forms(split("Zoe\u0308 — -LRB- so\u00adft -RRB-"))).isEqualTo("Zoë -- ( soft )");
  }

  @Test
  void straightMarksArePairedInTextThatIsAlreadySplit() {
    assertThat(quoted(split("\" Go , \" she said , \" to the boys ' room . \"")))
        .isEqualTo("Go , to the boys ' room .");
  }

  @Test
  void anApostropheNeitherOpensNorClosesAQuotation() {
    assertThat(quoted(Splitter.split("d", "The boys' dog ran. ‘The girls’ cat sat,’ I said.")))
        .isEqualTo("The girls ' cat sat ,");
  }

  @Test
  void aSpeechOverTwoParagraphsIsOneQuotation() {
    Document document = Splitter.split("d", "\"I came.\n\n\"I saw,\" he said.");
    assertThat(quoted(document)).isEqualTo("I came . I saw ,");
    assertThat(
            new Wording(document, Wording.Style.PLAIN)
                .quotations()
                .turnsUpTo(document.wordCount() - 1))
        .isEqualTo(2);
  }

  @Test
  void aMarkThatIsNeverClosedEndsWithItsParagraph() {
    assertThat(quoted(Splitter.split("d", "“I came.\r\n\r\nShe left."))).isEqualTo("I came .");
  }

  @Test
  void anIndentedLineIsNoNewParagraph() {
    assertThat(quoted(Splitter.split("d", "  “I came.\n  I saw,” he said.")))
        .isEqualTo("I came . I saw ,");
  }

  private static Document split(String words) {
    return Document.ofSentences("d", List.of(List.of(words.split(" "))), List.of());
  }

  private static String forms(Document document) {
    return IntStream.range(0, document.wordCount())
        .mapToObj(new Wording(document, Wording.Style.PLAIN)::form)
        .collect(Collectors.joining(" "));
  }

  private static String quoted(Document document) {
    Wording wording = new Wording(document, Wording.Style.PLAIN);
    return IntStream.range(0, document.wordCount())
        .filter(wording.quotations()::isQuoted)
        .mapToObj(wording::form)
        .filter(form -> !form.matches("[“”]"))
        .collect(Collectors.joining(" "));
  }
}
