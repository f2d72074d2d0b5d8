package org.longcoref.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.longcoref.mention.Marked;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Span;

/** The rules against scorers that are wrong on purpose. The marks give the right clusters. */
class NameRulesTest {
  @Test
  void aTitleMayComeAndGo() {
    assertResolved(
        "{1 Mr. Hale} came, and {2 Ann} left. Then {1 Hale} sat.", ScriptedScorer::timid);
  }

  @Test
  void aFamilyStaysFourPeople() {
    assertResolved(
        "{1 Mr. Hale} and {2 Mrs. Hale} had {3 Tom Hale} and {4 Rosa}. {3 Tom Hale} hid from {1 Mr. Hale}, and {4 Rosa} from {2 Mrs. Hale}.",
        NameRulesTest::swayedBySurnames);
  }

  @Test
  void twoNamedCreaturesStayTwoHoweverTheScorerLeans() {
    assertResolved(
        "{1 The Baker} woke {2 the Badger}. {2 The Badger} bit {1 the Baker}.",
        ScriptedScorer::greedy);
  }

  @Test
  void aWrongLinkOfAPronounEndsAtTheNextName() {
    Marked text = Marked.of("{1 Tom} met {2 Ned}. {1 He} smiled. {1 Tom} left {2 Ned}.");
    assertThat(texts(text, ScriptedScorer.greedy(text).withRules("lru:5").spans()))
        .containsExactly(List.of("Tom", "Tom"), List.of("Ned", "He", "Ned"));
  }

  @Test
  void aManIsNeverSheOrThey() {
    assertResolved(
        "{1 Mrs. Wu} met {2 Mr. Hale}. {1 She} left. {3 They} came.", ScriptedScorer::greedy);
  }

  @Test
  void aNarratorStaysOneThroughEvictions() {
    String opening = "{1 I} woke. {1 I} rose. {1 I} ate. ";
    assertResolved(
        opening + "{2 Tom} met {3 Ned} and {4 Ann}. {1 I} left.",
        text -> new ScriptedScorer(text, (mention, entity) -> mention.number() < 3 ? 1 : -1));
  }

  @Test
  void theSpeakersAreSettledAfterLinking() {
    assertResolved(
        "{1 Miss Wu} smiled at {2 Tom}. “{2 I} know {1 you},” said {2 Tom}.",
        ScriptedScorer::greedy);
  }

  @Test
  void withoutRecallNoMentionIsMovedAndSpeechIsStillFound() {
    Marked text = Marked.of("“{1 I} know,” said {1 Tom}.");

    Resolution resolution = ScriptedScorer.timid(text).asInThePaper("lru:2");

    assertThat(texts(text, resolution.spans())).containsExactly(List.of("I"), List.of("Tom"));
    assertThat(resolution.quotations()).extracting(Quotation::speaker).containsExactly(1);
  }

  @Test
  void aPronounInDoubtGoesToTheNamedCharacter() {
    assertResolved(
        "{1 Mr. Hale} met {2 a boy}. {1 He} left.",
        text ->
            new ScriptedScorer(
                text, (mention, entity) -> mention.number() < 2 ? -5 : entity.id() + 1));
  }

  @Test
  void aNameGoesToAStrangerWhoWasJustSeenIfTheScorerSaysSoButNotToOneOfLongAgo() {
    assertResolved("{1 A man} came, and {1 he} sat. So {1 Tom} ate.", ScriptedScorer::greedy);
    assertResolved(
        "{1 A man} came, and {1 he} sat. So {2 Tom} ate.", text -> scoringNames(text, -1));
    assertResolved(
        "{1 A man} came, and {1 he} sat. " + "It rained. ".repeat(40) + "So {2 Tom} ate.",
        ScriptedScorer::greedy);
  }

  @Test
  void someoneLongNamelessTakesANameOnlyIfTheScorerIsSure() {
    String scenes = "{1 The stranger} sat, and {1 he} ate. ".repeat(7);

    assertResolved(scenes + "So {2 Tom} came.", text -> scoringNames(text, 0.5f));
    assertResolved(scenes + "So {1 Tom} came.", text -> scoringNames(text, 2));
  }

  @Test
  void aGivenNameThatTwoMenShareJoinsNeither() {
    String scene = "{1 Tom} sat, and {1 he} ate. {2 Tom Wu} came, and {2 he} ate. ";
    assertResolved(
        scene.repeat(20) + "{3 Tom Hale} rose, and {3 he} left. ".repeat(15),
        NameRulesTest::sureOfPronounsOnly);
  }

  @Test
  void aBareSurnameIsTheMansHoweverMuchCompanyItKeepsWithHisNiece() {
    assertResolved(
        "{1 Miss Hale} sat. Then {2 Hale} rose. ".repeat(30) + "So {2 Mr. Hale} left.",
        ScriptedScorer::timid);
  }

  @Test
  void aBareSurnameIsTheMansFromItsFirstUse() {
    assertResolved(
        "{1 Mr. Hale} met {2 a girl}, and {2 she} sat. Then {1 Hale} rose.",
        NameRulesTest::sureOfPronounsOnly);
  }

  @Test
  void aBareSurnameThatBeganAsAWomanGoesOverToTheMan() {
    Marked text =
        Marked.of(
            "The {1 Hale} blood was good, and {1 she} knew it. {2 Mr. Hale} came. Then {2 Hale} rose, and {2 he} left.");

    assertThat(text.clustersOf(sureOfPronounsOnly(text).linkedWithRules("lru:2")))
        .isEqualTo(text.clustersOf(text.links(text::labelOf)));
  }

  private static ScriptedScorer scoringNames(Marked text, float score) {
    return new ScriptedScorer(text, (mention, entity) -> mention.name() == null ? 5 : score);
  }

  private static ScriptedScorer sureOfPronounsOnly(Marked text) {
    return new ScriptedScorer(
        text,
        (mention, entity) ->
            mention.form().isPronoun() && entity.last().number() == mention.number() - 1 ? 5 : -5);
  }

  /** Takes any two names that end alike for one. */
  private static ScriptedScorer swayedBySurnames(Marked text) {
    return new ScriptedScorer(
        text, (mention, entity) -> entity.last().lastWord() == mention.lastWord() ? 1 : -1);
  }

  private static void assertResolved(String marked, Function<Marked, ScriptedScorer> scorer) {
    Marked text = Marked.of(marked);
    assertThat(texts(text, scorer.apply(text).withRules("lru:2").spans()))
        .isEqualTo(texts(text, ScriptedScorer.right(text).asInThePaper("unbounded").spans()));
  }

  private static List<List<String>> texts(Marked text, List<List<Span>> clusters) {
    return clusters.stream()
        .map(cluster -> cluster.stream().map(text.document()::text).toList())
        .toList();
  }
}
