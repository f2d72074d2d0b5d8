package org.longcoref.mention;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhrasingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
    the Office of Fair Trading ( OFT ) | | OFT
    The U.N. | UN |
    United Nations | | UN
    Ann and Tom | |
    the Thames barrier | |
    𝒜da | |
    """)
  void aNameShowsItsLettersAndAnAcronymIsThem(String words, String acronym, String initials) {
    assertThat(Phrasing.of(List.of(words.split(" "))))
        .extracting(Phrasing::acronym, Phrasing::initials)
        .containsExactly(acronym, initials);
  }

  @Test
  void aPhraseIsAboutTheWordBeforeItsFirstPreposition() {
    assertThat(Phrasing.of(List.of("a", "man", "in", "a", "hat")).head())
        .isEqualTo(Phrasing.of(List.of("The", "Man")).head());
  }

  @Property(seed = "31", tries = 500)
  void anyWordsHaveOne(@ForAll("phrases") List<String> words) {
    Phrasing phrasing = Phrasing.of(words);
    assertThat(phrasing.acronym() == null || phrasing.initials() == null).isTrue();
  }

  @Provide
  Arbitrary<List<String>> phrases() {
    return Arbitraries.of("", "the", "The", "of", "(", ",", "UN", "Ann", "𝒜", "😀", "U.S.")
        .list()
        .ofMinSize(1)
        .ofMaxSize(5);
  }
}
