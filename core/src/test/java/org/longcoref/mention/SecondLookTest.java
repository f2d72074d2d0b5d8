package org.longcoref.mention;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A mark gives a score here: the first passes, and later ones are ever more doubtful. */
class SecondLookTest {
  private static final String THRICE = "{1 Ann} came. {1 Ann} sat. I saw {1 Ann}. ";

  @Test
  void aNameIsVouchedForByThreeMentions() {
    assertThat(kept(THRICE + "I saw {2 Ann} and {2 Tom}."))
        .containsExactly("Ann", "Ann", "Ann", "Ann");
    assertThat(kept("{1 Ann} came. I saw {1 Ann} and {2 Ann}.")).hasSize(2);
  }

  @Test
  void oneUseOfANameIsOneMention() {
    assertThat(kept(THRICE + "I saw {2 {3 Ann}, who came}.")).hasSize(4).endsWith("Ann, who came");
    assertThat(kept(THRICE + "I saw {1 Mrs. {2 Ann} Hale}.")).hasSize(4).endsWith("Mrs. Ann Hale");
  }

  @Test
  void aMentionThatPassesWithTwoEndsIsKeptOnce() {
    assertThat(kept("I saw {0 {0 Ann}, who came}.")).hasSize(1);
    assertThat(kept("I saw {0 {0 {0 Ann}'s} cat}.")).hasSize(2).contains("Ann's cat");
    assertThat(kept("I saw {0 {0 Ann}, Tom and Ned}.")).hasSize(2);
  }

  @Test
  void heAndSheNeedNoOneToVouchForThem() {
    assertThat(kept("{1 Tom} came. {2 He} gave {2 it} to {3 her} and {2 the cat}."))
        .containsExactly("Tom", "He", "her");
  }

  @Test
  void aGreetingAndASignatureAreNames() {
    assertThat(kept("{1 I} saw {2 Ned}.\n\nDear {2 Ann},\n\nCome.\n\nYours,\n{2 Tom}"))
        .containsExactly("I", "Ann", "Tom");
  }

  @Test
  void whatSomeoneIsKnownAsIsAName() {
    assertThat(kept("{1 Ann Wu}, known to all as {2 Wren}, sat. I saw {2 Wren} and {2 Tom}."))
        .containsExactly("Ann Wu", "Wren", "Wren");
  }

  private static List<String> kept(String marked) {
    Marked text = Marked.of(marked);
    List<Candidate> candidates =
        text.mentions().stream()
            .map(Mention::span)
            .map(span -> new Candidate(span, 0.5f - text.labels().get(span), 0, null))
            .toList();
    return new MentionReader(new Wording(text.document(), Wording.Style.PLAIN_PHRASES))
        .readWithDoubts(candidates).stream()
            .map(mention -> text.document().text(mention.span()))
            .toList();
  }
}
