package org.longcoref.cast;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Marked;
import org.longcoref.outline.Outline;

/**
 * The marks give the right clusters. The linker is taken to have got the pronouns right, and to
 * have kept every two names apart.
 */
class JoinerTest {
  private static final String PROSE = "It rained on the river all that day. ".repeat(12) + "\n\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{1 Mlle. Rosa} sat, and {1 she} ate. {2 Tom} came. Then {1 Rosa} rose, and {1 she} left. ",
        "{1 Mr. Thomas Hale} sat, and {1 he} ate. {2 Ann} came. Then {1 Mr. Hale} rose, and {1 he} left. ",
        "{1 Colonel Dray} sat, and {1 he} ate. {2 Ann} came. Then {1 the Colonel} rose, and {1 he} left. ",
        "{1 Captain Dray} sat, and {1 he} ate. Then {2 General Dray} rose, and {2 he} left. ",
        "{1 Henry Dray} and {2 General Dray} sat. {1 He} ate. Then {2 General Dray} rose, and {2 he} left. ",
        "“Come, {1 Loo},” said {2 Tom}.\n\n“No,” said {1 Louisa}, and {1 she} sat.\n\n",
        "{1 I} came in.\n\n“Sit, {1 Watts},” said {2 Holt}.\n\n“No,” {1 I} answered.\n\n"
      })
  void aBookJoinsTheNamesOfOnePersonAndNoOthers(String scene) {
    assertJoined(scene.repeat(6), Cast.NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{1 Norma Beck}, later known as {1 Rita Gale}, sang. {1 Rita Gale} toured.",
        "{1 Ida Sloane}, known to her friends as {1 Birdie}, baked. {1 Birdie} kept cats.",
        "{1 Mrs. Wu} (born {1 Ida Lee}) baked.",
        "{1 Ida Lee}, born {2 June} 1, 1785, baked. In {2 June} {1 she} rested.",
        "{1 A boy} came. {1 He} was {1 Tom Hale}, and {1 he} sat.",
        "{1 A girl} came. {1 Her} name was {1 Ann}.",
        "{1 A boy} came. {1 He} was {2 {3 Tom}'s friend}. {4 A girl} came. {4 She} was with {5 Ann}.",
        "It is between {1 Ida Wu} (\"Landlord\") and {2 Dan Lee} (\"Tenant\"). {2 Tenant} pays {1 Landlord}.",
        "{1 Margaret \"Peg\" Doyle} ran it. {1 Peg} gave no credit.",
        "{1 The Municipal Housing Trust} bought it. Builders of {1 the MHT} came."
      })
  void anAliasThatTheTextStatesJoinsItsBearer(String marked) {
    assertJoined(marked, Cast.NONE);
  }

  @Test
  void aNameThatIsOftenCalledAndNeverToldOfIsTheNarratorsThoughOthersSeemToAnswerIt() {
    String own =
        "{1 I} came in.\n\n“Sit, {1 Watts},” said {2 Holt}.\n\n“No,” {1 I} answered.\n\n"
            + PROSE.repeat(5);
    String overheard =
        "{3 Mrs. Lee} came in.\n\n“Look, {1 Watts},” said {2 Holt}.\n\n“Oh,” said {3 Mrs. Lee}.\n\n"
            + PROSE.repeat(5);

    assertJoined(own.repeat(4) + overheard.repeat(6), Cast.NONE);
  }

  @Test
  void aWomansSurnameIsHersThoughAThingAndHerHusbandBearIt() {
    assertJoined(
        "{1 Ida Renn} found the {1 Renn} effect, and {1 she} sat. {2 Paul Renn} came, and {2 he} ate. "
            + "So {1 Renn} rose, and {1 she} ran. ".repeat(4),
        Cast.NONE);
  }

  @Test
  void aSurnameThatTwoShareMeansWhoeverWasNamedLast() {
    assertJoined(
        "{1 Tom Hale} and {2 Ned Hale} met. {1 Tom Hale} sat, and {1 he} ate. So {1 Hale} slept, and {1 he} snored. {2 Ned Hale} rose, and {2 he} ran. So {2 Hale} fell.",
        Cast.NONE);
  }

  @Test
  void nobodyInTheFrontMatterJoinsAnybodyInTheBody() {
    Marked text =
        Marked.of(
            "RAIN\n\nby {1 Ida Wu}\n\nCHAPTER I\n\n{1 I} woke. {1 I} rose. {2 Ida Wu} came.\n\n"
                + PROSE
                + "CHAPTER II\n\n"
                + PROSE);
    Links links = text.links(text::labelOf);

    Joiner.Outcome outcome =
        Joiner.join(links, new Outline(text.document()), new Votes(), Cast.NONE);

    assertThat(text.clustersOf(links))
        .containsExactly(List.of("Ida Wu"), List.of("I", "I"), List.of("Ida Wu"));
    assertThat(outcome.narrators()).containsExactly(links.entityOf(1));
  }

  @Test
  void eachDiaryHasAnIOfItsOwn() {
    assertJoined(
        "{1 Ida Wu}'s Journal\n\n{1 I} woke.\n\n{2 Dr. Lee}'s Diary\n\n{2 I} rose.\n\nLetter from {1 Ida Wu}\n\n{1 I} ate.",
        Cast.NONE);
  }

  @Test
  void aRowOfTheCastIsOneEntityAndTwoRowsAreTwo() throws IOException {
    Cast cast = cast("name,aliases\nGriffin,the stranger|<narrator>\nMr. Hale,\nHale,\n");

    assertJoined(
        "{1 I} woke. {1 The stranger} came. {1 Griffin} sat. {2 Mr Hale} ate, and {2 he} left. {3 Hale} rose, and {3 he} left.",
        cast);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doc_id,name,aliases,gender\n,Zoë Hale,Zoë|Miss Hale,she\n",
        "\uFEFFMy cast;;\r\n;;\r\n Name ;ALIASES;Gender\r\n\"Zoë Hale\"; Zoë | Miss Hale |;F\r\n;;\r\n",
        "Name\tNotes\tAliases\tGender\nZoë Hale\ta, b\tZoë|Miss Hale\tFemale"
      })
  void aCastReadsTheSameHoweverASpreadsheetSavedIt(String file) throws IOException {
    for (Charset charset :
        file.startsWith("\uFEFF")
            ? List.of(UTF_8, StandardCharsets.UTF_16LE)
            : List.of(UTF_8, ISO_8859_1)) {
      assertThat(
              CastFile.read(new ByteArrayInputStream(file.getBytes(charset)), "cast.csv").members())
          .singleElement()
          .satisfies(
              member ->
                  assertThat(List.of(member.name(), member.aliases(), member.gender()))
                      .containsExactly("Zoë Hale", List.of("Zoë", "Miss Hale"), Form.SHE));
    }
  }

  @Test
  void aRowThatOnlySpellsAnotherDifferentlyCountsOnce() throws IOException {
    assertThat(cast("name,aliases\nMrs. Wu,Mrs. Wu|The Widow\nmrs Wu,Mrs Wu|widow\n").members())
        .extracting(Cast.Member::name)
        .containsExactly("Mrs. Wu");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "-Ann", "@home", "007", "May 3", "TRUE", "'Arry"})
  void aNameStaysTextInASpreadsheetAndReadsBack(String name) throws IOException {
    String line = CastFile.line(name, name, List.of(), null);

    assertThat(line).startsWith("'" + name + ",'" + name);
    assertThat(cast(CastFile.START + line).members())
        .extracting(Cast.Member::document, Cast.Member::name)
        .containsExactly(tuple(name, name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ':',
      value = {
        "who,what~Ann,x:has no header",
        "name,aliases~Ann,Nan~Anne,nan:Row 3 of the cast cast.csv has \"nan\", as row 2 does",
        "name,aliases~Ann,Nan,Annie:more cells than the header",
        "name,aliases~,Nan:has no name",
        "name,aliases,gender~Ann,,tall:has the gender \"tall\"",
        "name,aliases~Ann,\"Nan:is not closed"
      })
  void aWrongCastIsRefusedWithItsCause(String file, String message) {
    assertThatThrownBy(() -> cast(file.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anEntityGoesByItsCommonestProperNameAlone() {
    Marked text =
        Marked.of(
            "{1 The Admiral} came. {1 Poor Admiral Croft, who was old}, sat. {1 The Admiral} said {1 he} was cold.");

    assertThat(identityOf(text))
        .isEqualTo(new Identity("Admiral Croft", List.of("The Admiral"), Form.HE, false));
  }

  @Test
  void aFullNameIsPreferredToItsSurnameUnlessItIsRare() {
    String story = "I met {1 Ingrid Salo}. ";

    assertThat(identityOf(Marked.of(story + "Then {1 Salo} spoke. ".repeat(5))).name())
        .isEqualTo("Ingrid Salo");
    assertThat(identityOf(Marked.of(story + "Then {1 Salo} spoke. ".repeat(50))).name())
        .isEqualTo("Salo");
  }

  @Test
  void aFormOfAddressIsNoNameForSomeoneWhoIsDescribed() {
    assertThat(identityOf(Marked.of("I met {1 the lodger}. “Yes, {1 sir}. No, {1 sir}.”")).name())
        .isEqualTo("the lodger");
  }

  @Test
  void theCapitalsOfAHeadingMakeNoName() {
    Marked text =
        Marked.of(
            "{1 THE STRANGER}\n\nThen {1 the stranger} came.\n\n{1 THE STRANGE MAN}\n\nAnd {1 he} sat.");

    assertThat(identityOf(text)).isEqualTo(new Identity("the stranger", List.of(), Form.HE, false));
  }

  @Test
  void theSheOfAStoryIsNotItsTeller() {
    Marked text = Marked.of("{1 I} woke. {1 I} rose. {1 I} ate. Then {2 she} came.");
    Links links = text.links(mention -> 0);

    Joiner.join(links, new Outline(text.document()), new Votes(), Cast.NONE);

    assertThat(text.clustersOf(links)).containsExactly(List.of("I", "I", "I"), List.of("she"));
  }

  @Test
  void aRowThatRepeatsAnotherIsNoSecondPerson() throws IOException {
    assertThat(cast("name,aliases\nMrs. Wu,Ida\nMrs Wu,\nMrs. Wu,Ida\n").members()).hasSize(1);
  }

  private static Identity identityOf(Marked text) {
    Links links = text.links(text::labelOf);
    return Identity.of(
        text.document(),
        IntStream.range(0, links.size()).mapToObj(links::get).toList(),
        null,
        false);
  }

  private static Cast cast(String file) throws IOException {
    return CastFile.read(new ByteArrayInputStream(file.getBytes(UTF_8)), "cast.csv");
  }

  private static void assertJoined(String marked, Cast cast) {
    Marked text = Marked.of(marked);
    Map<Object, Integer> entities = new HashMap<>();
    Map<Integer, Object> latest = new HashMap<>();
    Links links =
        text.links(
            mention -> {
              Object key =
                  mention.form() == Form.I
                      ? Form.I
                      : mention.form().isPronoun()
                          ? latest.get(text.labelOf(mention))
                          : mention.text();
              latest.put(text.labelOf(mention), key);
              return entities.computeIfAbsent(key, unseen -> entities.size());
            });

    Joiner.join(links, new Outline(text.document()), new Votes(), cast);

    assertThat(text.clustersOf(links)).isEqualTo(text.clustersOf(text.links(text::labelOf)));
  }
}
