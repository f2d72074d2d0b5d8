package org.longcoref.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Marie est partie hier. Elle a laissé les clés sur la table de la cuisine.",
        "Anna ging nach Hause. Sie war müde und wollte nicht mit dem Hund spielen.",
        "Juan fue a la tienda. Compró pan para su madre y volvió por el parque.",
        "Anna poszła wczoraj do sklepu, kupiła świeży chleb i wróciła późno, bo padał śnieg.",
        "Анна ушла домой. Она устала.",
        "安娜昨天回家了。她很累。"
      })
  void otherLanguagesAreFlagged(String text) {
    assertThat(Language.isPlainlyNotEnglish(Splitter.split("d", text))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Hello",
        "😀 Zoë met André. She thanked him.",
        "12 7.5 1999 42",
        "Ana de la Cruz, Luis de la Vega, Marie du Pont, Jan van der Berg",
        "She said \"je ne sais pas\" and he took it for a yes.",
        "Higuchi Ichiyō (樋口 一葉) was a writer.",
        "eggs, flour, butter, sugar, milk, salt, yeast, raisins, lemon peel, nutmeg, rum"
      })
  void englishAndDoubtfulTextsAreNot(String text) {
    assertThat(Language.isPlainlyNotEnglish(Splitter.split("d", text))).isFalse();
  }
}
