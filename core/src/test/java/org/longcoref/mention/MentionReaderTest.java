package org.longcoref.mention;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class MentionReaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {1 Mr. J. R. Hale} came.                        | mr/j r hale
      {1 Poor little Ann} came.                       | /ann
      I met {1 Doctor Wu, who had a cold}.            | dr/wu
      I met {1 the Queen of Spades}.                  | /queen of spades
      I met {1 the miserable Hatter}.                 | /hatter
      I met {1 Madame de Vere}.                       | madame/de vere
      I met {1 Tom's niece}.                          |
      I met {1 a friend of Tom}.                      |
      I met {1 Ann and Tom}.                          |
      I met {1 Ann, Ned and Tom}.                     |
      I met {1 the London police}.                    |
      {1 Sir}, it is late.                            |
      {1 People} came, and more people.               |
      {1 Will} came, as I told Will he will.          | /will
      """)
  void aMentionHasANameOnlyIfItIsItsOwn(String marked, String expected) {
    Name name = Marked.of(marked).mentions().get(0).name();
    assertThat(name == null ? null : name.title() + "/" + String.join(" ", name.words()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      I met {1 the mayor, Ann Hale}.         | ann hale
      I met {1 a girl named Ann}.            | ann
      I met {1 a man in Austin, Texas}.      |
      I met {1 a friend of a boy named Tom}. |
      I met {1 the cooks, Ann and Tom}.      |
      I met {2 {1 Ann's} niece}.             | ann
      I met {1 Senate Majority Leader Ida Wu}. | ida wu
      I met {1 Secretary of State Ida Wu}.   | ida wu
      I met {1 University of Leeds historian Ida Wu, who sat}. | ida wu
      I met {1 the writer and critic Ida Wu}. | ida wu
      I met {1 world number one Ida Wu}.     | ida wu
      I met {1 Tom's friend Ida}.            | ida
      I met {1 American Ida Wu}.             | ida wu
      I met {1 Ida Wu of Japan}.             | ida wu
      I met {1 Ida Wu from Leeds}.           | ida wu
      I met {1 Ida Wu MP}.                   | ida wu
      I met {1 Olive Chancellor}.            | olive chancellor
      I met {1 Mary Queen of Scots}.         | mary queen of scots
      I met {1 the Mayor of New York}.       | mayor of new york
      I met {1 the son of the historian Ida Wu}. |
      I met {1 the wife of Prime Minister Tom Hale}. |
      I met {1 guitarist Tom Hale and drummer Ida Wu}. |
      I met {1 a staunch New York Democrat}. |
      I met {1 the Prime Minister}.          |
      I met {1 the young Frenchwoman}.       |
      Then {1 Earl} came.                    | earl
      “Sit, {1 Judge}.”                      |
      """)
  void aPersonsOrAnAnimalsNameIsReadOutOfAPhrase(String marked, String expected) {
    Marked text = Marked.of(marked);
    for (String type : List.of("person", "animal")) {
      List<Candidate> typed =
          text.mentions().stream().map(one -> new Candidate(one.span(), 1, 0, type)).toList();

      Name name =
          new MentionReader(new Wording(text.document(), Wording.Style.PLAIN_PHRASES))
              .read(typed)
              .get(typed.size() - 1)
              .name();

      assertThat(name == null ? null : String.join(" ", name.words())).as(type).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Mr. Hale, Mister Hale, SAME",
    "Mr. Hale, Hale, COMPATIBLE",
    "T. Hale, Tom Hale, COMPATIBLE",
    "Dr. Hale, Mr. Hale, COMPATIBLE",
    "Mr. Hale, Mrs. Hale, RIVAL",
    "Miss Hale, Mrs. Hale, RIVAL",
    "Tom Hale, Ned Hale, RIVAL",
    "Mr. Hale, Sir Tom Hale, RIVAL",
    "Tom, Ned, UNRELATED"
  })
  void namesRelateAlikeInBothDirections(String one, String other, Name.Relation expected) {
    List<Mention> mentions = Marked.of("I met {1 %s} and {2 %s}.".formatted(one, other)).mentions();
    assertThat(mentions.get(0).name().relationTo(mentions.get(1).name())).isEqualTo(expected);
    assertThat(mentions.get(1).name().relationTo(mentions.get(0).name())).isEqualTo(expected);
  }

  @Property(seed = "5", tries = 500)
  void anySpanOfAnyTextCanBeRead(@ForAll long seed) {
    List<String> pieces =
        List.of(
            "“", "”", "\"", "'", "’", "``", " ", " ", "\n\n", ",", ".", "-", "_", "Mr.", "A.",
            "Ann", "of", "the", "and", "I", "😀", "\u00ad");
    Document document =
        Splitter.split(
            "d",
            new Random(seed)
                .ints(25, 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining()));
    List<Candidate> all = new ArrayList<>();
    for (int first = 0; first < document.wordCount(); first++) {
      for (int last = document.wordCount() - 1; last >= first; last--) {
        all.add(new Candidate(new Span(first, last), 1, 0, null));
      }
    }
    List<Mention> mentions =
        new MentionReader(new Wording(document, Wording.Style.PLAIN)).read(all);
    assertThat(mentions).extracting(Mention::candidate).isEqualTo(all);
    assertThat(mentions)
        .map(Mention::name)
        .allMatch(name -> name == null || !name.lastWord().isEmpty());
  }

  @Test
  void aQuotationKnowsItsSpeechTagOnEitherSide() {
    Marked text =
        Marked.of(
            "“{1 I} came,” said {1 Tom} to {2 Ann}, “and {1 I} saw.” {2 She} said, “{2 I} know.”\n\n“Do {2 you}?”");
    assertThat(
            text.mentions().stream()
                .filter(mention -> mention.voice().quoted())
                .map(mention -> mention.voice().tag())
                .map(tag -> tag == null ? "" : text.document().text(tag.span())))
        .containsExactly("Tom", "Tom", "She", "");
  }
}
