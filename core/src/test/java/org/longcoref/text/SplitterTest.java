package org.longcoref.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.text.Normalizer;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitterTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          Hello => Hello
          Nora left.  She was late . => Nora left . | She was late .
          Mr. J. R. Hale met Dr. Wu. He thanked her. => Mr. J. R. Hale met Dr. Wu . | He thanked her .
          "I can't," said Tom. => " I ca n't , " said Tom .
          “I can’t,” said Tom. => “ I ca n’t , ” said Tom .
          Tom's dog shouldn't've gone; I cannot. => Tom 's dog should n't 've gone ; I can not .
          'Tis the boys' turn, get 'em. => 'T is the boys ' turn , get 'em .
          O'Hara came at six o'clock. => O'Hara came at six o'clock .
          The drawing-room--so _very_ cold—was hers. => The drawing-room -- so _ very _ cold — was hers .
          "Who?" asked Ann. "Go!" She went. => " Who ? " asked Ann . | " Go ! " | She went .
          He said "go." "No," said I. Tom left. => He said " go . " | " No , " said I . | Tom left .
          She left the U.S. He joined the U.S. Navy. => She left the U.S. | He joined the U.S. Navy .
          It is No. 5, not plan B. We said no. Then we left. => It is No. 5 , not plan B . | We said no . | Then we left .
          It cost $1,200.50 (or 3.5%) at 8:35 p.m. today. => It cost $ 1,200.50 ( or 3.5 % ) at 8:35 p.m. today .
          See https://example.org/a?b=1, or ask ida@example.org. => See https://example.org/a?b=1 , or ask ida@example.org .
          Well... I waited... Nobody came?! => Well ... I waited ... | Nobody came ?!
          we left. she stayed.They ate. => we left . | she stayed . | They ate .
          (He was late.) 2. Mix it. => ( He was late . ) | 2 . Mix it .
          Ida typed </s> and <mask>. She laughed. => Ida typed < / s > and < mask > . | She laughed .
          Hi👩🏽‍🚀🇫🇷🇩🇪❤️ Zoë => Hi 👩🏽‍🚀 🇫🇷 🇩🇪 ❤️ Zoë
          """)
  void cutsWordsAndSentences(String text, String expected) {
    assertThat(cut(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", "\r\r\n", "\u0085", "\u2028", " \n  "})
  void aLineEndIsASpaceAndABlankLineEndsASentence(String lineEnd) {
    assertThat(cut("One\n\nMiss\nBrooke came".replace("\n", lineEnd)))
        .isEqualTo("One | Miss Brooke came");
  }

  @Test
  void headingsAndBulletsOnTheirOwnLinesAreSentences() {
    assertThat(cut("Storm hits\nThe harbour is shut until Monday\n- ferries\n- trains"))
        .isEqualTo("Storm hits | The harbour is shut until Monday | - ferries | - trains");
  }

  @Test
  void unusualSpacesPartWordsAndSoftHyphensDoNot() {
    assertThat(cut("\uFEFFMr.\u00A0Hale\u200Bcame\u202Fho\u00ADme\u200E."))
        .isEqualTo("Mr. Hale came ho\u00ADme .");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "   ", "\n\u00A0\u200B\r\n"})
  void blankTextHasNoSentences(String text) {
    Document document = Splitter.split("d", text);
    assertThat(document.wordCount()).isZero();
    assertThat(document.sentenceCount()).isZero();
  }

  @Test
  void offsetsTurnIntoCodePoints() {
    Document document = Splitter.split("d", "😀 Zoë met André.");
    assertThat(document.word(1)).isEqualTo("Zoë");
    assertThat(document.codePointOffset(document.begin(1))).isEqualTo(2);
  }

  /** At this size a quadratic step would take hours, and a recursive one would overflow. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "word ",
        "a.",
        "A.",
        "A. ",
        "a's",
        "a-",
        "'",
        "\"",
        ". ",
        ".\"",
        "\n",
        "A: b\n",
        "x\nThe ",
        "www.a,",
        "'\u00AD",
        "e\u0301",
        "(",
        "1,",
        "A&",
        "Ab: c?\nCd: e\n"
      })
  void aMegabyteOfOnePatternIsSplitToItsEnd(String unit) {
    String text = unit.repeat(1_000_000 / unit.length()) + " end";
    Document document = Splitter.split("d", text);
    assertThat(document.end(document.wordCount() - 1)).isEqualTo(text.length());
  }

  @Test
  void base64IsOneSentence() {
    byte[] bytes = new byte[750_000];
    new Random(1).nextBytes(bytes);
    assertThat(Splitter.split("d", Base64.getEncoder().encodeToString(bytes)).sentenceCount())
        .isEqualTo(1);
  }

  @Test
  void knownTurnsStartSentences() {
    Document document =
        Splitter.split(
            "d",
            "Intro so I fixed it You did? Good.",
            List.of(new Turn(6, "Ada"), new Turn(20, "Ben"), new Turn(34, "Cy")));
    assertThat(cut(document)).isEqualTo("Intro | so I fixed it | You did ? | Good .");
    assertThat(document.speakers()).containsExactly("", "Ada", "Ben", "Ben");
  }

  @Test
  void turnsOutOfOrderAreRefused() {
    assertThatThrownBy(
            () -> Splitter.split("d", "a b", List.of(new Turn(2, "A"), new Turn(0, "B"))))
        .hasMessage("Turn 1 of d is out of order, or outside the text");
  }

  @Property(seed = "1", tries = 3000)
  void everyVisibleCharacterIsInExactlyOneWord(@ForAll("texts") String text) {
    Document document = Splitter.split("d", text);
    int at = 0;
    for (int word = 0; word < document.wordCount(); word++) {
      assertThat(text.substring(at, document.begin(word))).matches("[\\p{Z}\\p{Cc}\\p{Cf}]*");
      assertThat(document.word(word)).matches("[^\\p{Z}\\p{Cc}\\p{Cs}]+");
      at = document.end(word);
    }
    assertThat(text.substring(at)).matches("[\\p{Z}\\p{Cc}\\p{Cf}]*");
    assertThat(
            IntStream.range(0, document.sentenceCount())
                .map(s -> document.sentence(s).length())
                .sum())
        .isEqualTo(document.wordCount());
  }

  @Property(seed = "2", tries = 3000)
  void theWayATextIsSavedDoesNotChangeItsCuts(@ForAll("texts") String text) {
    String resaved =
        Normalizer.normalize(straight(text), Normalizer.Form.NFD)
            .replace("\n", "\r\n")
            .replace(' ', '\u00A0');
    assertThat(Normalizer.normalize(cut(resaved), Normalizer.Form.NFC))
        .isEqualTo(straight(cut(text)));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            " ", " ", " ", " ", "\n", "\n\n", ".", ".", "?", "!", ",", ":", "-", "—", "_", "(", ")",
            "“", "”", "‘", "’", "\"", "'", "s", "t", "n", "I", "É", "é", "Zoë", "Mr", "The", "he",
            "No", "7", "😀", "\u200B", "\u200D", "www.", "&", "\nAda: ", "\nZoë: ", "you", "樋")
        .list()
        .ofMaxSize(30)
        .map(parts -> String.join("", parts));
  }

  private static String straight(String text) {
    return text.replaceAll("[“”]", "\"").replaceAll("[‘’]", "'");
  }

  private static String cut(String text) {
    return cut(Splitter.split("d", text));
  }

  static String cut(Document document) {
    return IntStream.range(0, document.sentenceCount())
        .mapToObj(document::sentence)
        .map(
            sentence ->
                IntStream.rangeClosed(sentence.first(), sentence.last())
                    .mapToObj(document::word)
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining(" | "));
  }
}
