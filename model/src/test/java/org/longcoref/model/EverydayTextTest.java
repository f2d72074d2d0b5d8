package org.longcoref.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.render.Annotated;
import org.longcoref.render.ExportFormat;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;

/**
 * Small texts of the kinds that trip coreference tools, from raw text through the default model.
 */
class EverydayTextTest {
  private static CorefModel model;

  @BeforeAll
  static void load() {
    PrintWriter quiet = new PrintWriter(Writer.nullWriter());
    model =
        CorefModel.load(ModelLocator.locate(ModelLocator.DEFAULT, quiet), TestHardware.ONE_THREAD);
  }

  @AfterAll
  static void close() {
    model.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Hello", "Yes.", "", "   "})
  void veryShortTextHasNoClusters(String text) {
    assertThat(resolve(text).clusters()).isEmpty();
  }

  @Test
  void extraSpacesDoNotShiftTheOffsets() {
    assertThat(entities("Nora left.  She was late .")).containsExactly("Nora@0 She@12");
  }

  @Test
  void offsetsAreCodePoints() {
    assertThat(entities("😀 Zoë met André. She thanked him."))
        .containsExactly("Zoë@2 She@17", "André@10 him@29");
  }

  @Test
  void aCompoundGivesItsSpanOnce() {
    assertThat(entities("The doorkeeper said he was tired."))
        .containsExactly("The doorkeeper@0 he@20");
  }

  @Test
  void titlesAndInitialsStayInTheirMention() {
    assertThat(entities("Mr. J. R. Hale met Dr. Wu. He thanked her."))
        .containsExactly("Mr. J. R. Hale@0 He@27", "Dr. Wu@19 her@38");
  }

  @Test
  void markupStaysText() {
    assertThat(entities("Ida typed </s> and <mask>. She laughed.")).contains("Ida@0 She@27");
  }

  /** Input that is already split may have these as whole words. */
  @ParameterizedTest
  @ValueSource(strings = {"</s>", "<mask>"})
  void aWordIsNeverTakenForASpecialToken(String word) {
    try (Vocabulary vocabulary = new Vocabulary(Roberta.folder())) {
      assertThat(vocabulary.piecesOf(word)).doesNotContain(vocabulary.special(word).orElseThrow());
    }
  }

  @Test
  void curlyAndStraightMarksGiveTheSameClusters() {
    assertThat(entities("“I can’t,” said Tom."))
        .isNotEmpty()
        .isEqualTo(entities("\"I can't,\" said Tom."));
  }

  @Test
  void accentsAndSpacesMayBeSavedInAnyWay() {
    String text = "Zoë met Dr. André. She thanked him.";
    Resolution resaved =
        resolve(Normalizer.normalize(text, Normalizer.Form.NFD).replace(' ', '\u00A0'));
    assertThat(resaved.spans()).hasSize(2).isEqualTo(resolve(text).spans());
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aWrappedNameIsOneMention(String lineEnd) {
    assertThat(resolve("Then Miss" + lineEnd + "Brooke came in. She sat down.").clusters())
        .singleElement()
        .satisfies(entity -> assertThat(entity.name()).isEqualTo("Miss Brooke"))
        .satisfies(entity -> assertThat(entity.mentions()).hasSize(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          Omar lost his keys. => Omar lost Omar's keys.
          Ann came. I saw her. I like her dog. => Ann came. I saw Ann. I like Ann's dog.
          It rained. => It rained.
          Eva's brother came. He hugged her. => Eva's brother came. Eva's brother hugged Eva.
          A boy's dog ran off. Nobody helped him. => A boy's dog ran off. Nobody helped the boy.
          """)
  void pronounsAreRewritten(String text, String expected) throws IOException {
    StringWriter out = new StringWriter();
    ExportFormat.RESOLVED.write(
        new Annotated(Splitter.split("d", text), resolve(text).clusters(), List.of(), Map.of()),
        0,
        RewriteOptions.DEFAULT.withMinConfidence(0),
        out);
    assertThat(out).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
  Marek and Dilys painted the shed. They were done by six. | Marek and Dilys | They
  Shay forgot their lunch, so they went home. | Shay | their they
  Ellis closed xyr laptop. Xe was tired. | Ellis | xyr Xe
  The Regional Fisheries Panel met today. The RFP will vote in May. | The Regional Fisheries Panel | The RFP
  A young cellist has won the prize. Dana Whitlock said she was amazed. | A young cellist | Dana Whitlock she
  Gus fed his dog. Abe fed his cat. | Abe | his
  Hope shut the shop, and she went home. | Hope | she
  The heron stood in the pond. He was watching a frog. | The heron | He
  """)
  void kindsOfMentionThatTheCorporaLackAreLinked(String text, String first, String rest) {
    assertThat(entities(text))
        .map(entity -> entity.replaceAll("@\\d+", ""))
        .contains(first + " " + rest);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          Norway's exports rose. | Norway
          The mayor’s car was towed. | The mayor
          Macy's closed early. | Macy's
          A pilot named Duke flew us home. He was new. | Duke
          The club's treasurer, Imani Roth, resigned. Roth gave no reason. | Imani Roth
          A farmer in Austin, Texas, sold his herd. | A farmer in Austin, Texas
          """)
  void aNameIsTakenOutOfItsPhrase(String text, String name) {
    assertThat(resolve(text).clusters()).extracting(Cluster::name).contains(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
  The U.S. Federal Aviation Administration grounded it. The FAA gave no date. | The U.S. Federal Aviation Administration | The FAA
  The United Nations met on Friday. Critics of the UN were not invited. | The United Nations | the UN
  Ines Moro died in May. She was born Ines Dalla Costa. | Ines Moro | She Ines Dalla Costa
  Quist wins the title. Lena Quist won on Sunday, and she wept. Her father, Nils Quist, watched. Quist said she was glad. | Quist | Lena Quist she Her Quist she
  Tom Birk founded Birk Foods. Shares of Birk fell. Mr. Birk declined to comment. | Tom Birk | Mr. Birk
  """)
  void theNamesInANewsStoryFindTheirBearers(String text, String first, String rest) {
    kindsOfMentionThatTheCorporaLackAreLinked(text, first, rest);
  }

  @Test
  void aSceneWithoutTagsIsToldByWhatPeopleDoAndWhomTheyCall() {
    Resolution scene =
        resolve(
            """
            Wendell locked the shop. "That's the last of it."

            Astrid picked up her bag. "Are you sure?"

            "I counted twice."

            "You forgot the cellar, Wendell."

            A van pulled up beside them. The driver rolled down a window. "Is this Mill Lane?"
            """);

    assertThat(scene.quotations())
        .map(quotation -> scene.clusters().get(quotation.speaker()).name())
        .containsExactly("Wendell", "Astrid", "Wendell", "Astrid", "The driver");
  }

  @Test
  void everyEntityHasAType() {
    assertThat(resolve("Nora drove her van to Leeds on Monday.").clusters())
        .extracting(Cluster::type)
        .containsExactly("person", "vehicle", "place", "time");
  }

  @Test
  void iAndYouAreTheSpeakers() {
    assertThat(entities("Ada: I fixed it.\nBen: You did? I'm glad."))
        .containsExactly("Ada@0 I@5 You@22", "it@13", "Ben@17 I@31");
  }

  @Test
  void theSampleStorysPeopleGoByTheirNames() throws IOException {
    List<Cluster> entities =
        resolve(Files.readString(Corpora.root().resolve("examples/sample.txt"))).clusters();
    assertThat(
            entities.stream()
                .sorted(Comparator.comparingInt(entity -> -entity.mentions().size()))
                .limit(3)
                .map(Cluster::name))
        .satisfiesExactlyInAnyOrder(
            name -> assertThat(name).contains("Nora"),
            name -> assertThat(name).contains("Felix"),
            name -> assertThat(name).contains("Amory"));
  }

  private static Resolution resolve(String text) {
    ResolveOptions options = new ResolveOptions(CacheSpec.DEFAULT, true, 0);
    return model.resolve(List.of(Splitter.split("d", text)), options, words -> {}).get(0);
  }

  /** Each entity as its mentions, with the code point at which they begin. */
  private static List<String> entities(String text) {
    Document document = Splitter.split("d", text);
    return resolve(text).spans().stream()
        .map(
            mentions ->
                mentions.stream()
                    .map(
                        m ->
                            document.text(m)
                                + "@"
                                + document.codePointOffset(document.begin(m.first())))
                    .toList())
        .map(mentions -> String.join(" ", mentions))
        .toList();
  }
}
