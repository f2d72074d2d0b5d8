package org.longcoref.gold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.longcoref.gold.GoldFormat.CONLL;
import static org.longcoref.gold.GoldFormat.CONLLU;
import static org.longcoref.gold.GoldFormat.JSONL;

import java.io.BufferedReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.longcoref.BadInputException;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

class GoldFormatTest {
  private static final Map<GoldFormat, String> SAMPLES =
      Map.of(
          CONLL,
          """
          #begin document (talk); part 000
          talk  0  0  Eva      NNP  *  -  -  -  Ada  *  (7|(2)
          talk  0  1  's       POS  *  -  -  -  Ada  *  -
          talk  0  2  brother  NN   *  -  -  -  Ada  *  7)

          talk  0  0  He       PRP  *  -  -  -  -    *  (7)
          #end document
          """,
          CONLLU,
          """
          # newdoc id = talk
          # global.Entity = eid-etype-head-other
          # speaker = Ada
          1-2\tEva's\t_\t_\t_\t_\t_\t_\t_\t_
          1\tEva\t_\t_\t_\t_\t_\t_\t_\tEntity=(e7-person-3(e2--1)|SpaceAfter=No
          2\t's\t_\t_\t_\t_\t_\t_\t_\t_
          3\tbrother\t_\t_\t_\t_\t_\t_\t_\tGloss=x|Entity=e7)

          1\tHe\t_\t_\t_\t_\t_\t_\t_\tEntity=(e7-person-1)
          """,
          JSONL,
          """
          {"doc_key": "talk", "sentences": [["Eva", "'s", "brother"], [], ["He"]], \
          "speakers": [["Ada", "Ada", "Ada"], [], "-"], "clusters": [[[3,3], [0,2], [3,3]], [], [[0,0]]]}
          """);

  @Test
  void aRowWithNeitherWordNorLabelIsPassedOver() {
    LabelledDocument labelled = only(CONLL, conll("0\tAnn\t(1)\n1\t\t_\n2\tshe\t(1)"));

    assertThat(labelled.document().text()).isEqualTo("Ann she");
    assertThat(labelled.clusters()).containsExactly(List.of(new Span(0, 0), new Span(1, 1)));
  }

  @ParameterizedTest
  @EnumSource
  void everyFormatGivesTheSameDocumentHoweverItWasSaved(GoldFormat format) {
    String sample = SAMPLES.get(format);
    for (String saved :
        List.of(
            sample,
            sample.strip(),
            "\uFEFF" + sample.replace("\n", "\r\n"),
            "\n" + sample.replace("\n", " \n") + "\n\n")) {
      assertThat(GoldFormat.detect(new BufferedReader(new StringReader(saved)), "f"))
          .contains(format);
      LabelledDocument labelled = only(format, saved);
      assertThat(labelled.document().id()).isEqualTo("talk");
      assertThat(labelled.document().text()).isEqualTo("Eva 's brother He");
      assertThat(labelled.document().sentence(1)).isEqualTo(new Span(3, 3));
      assertThat(labelled.document().speakers()).containsExactly("Ada", "");
      assertThat(mentions(labelled)).isEqualTo("[[Eva 's brother, He], [Eva]]");
    }
  }

  @Test
  void conllNamesGetTheirPartAfterTheFirst() {
    String file =
        """
        #begin document (a/b); part 000
        #end document
        null
        #begin document (a/b); part 012
        #end document
        #begin document Gonzales (musician)
        #end document
        #begin document (plain);
        #end document
        """;

    assertThat(read(CONLL, file))
        .extracting(labelled -> labelled.document().id())
        .containsExactly("a/b", "a/b#12", "Gonzales (musician)", "plain");
  }

  @Test
  void tabsKeepSpacesInWordsAndAnEmptyLastColumnButHideNoMention() {
    LabelledDocument labelled =
        only(CONLL, conll("d\t0\t0\tNew York\t_\t(1)\nd\t0\t1\t-LRB-\t_\t\nd\t0\t2\tit\t_\t(1)\t"));

    assertThat(labelled.document().word(1)).isEqualTo("-LRB-");
    assertThat(labelled.document().speakers()).isEmpty();
    assertThat(mentions(labelled)).isEqualTo("[[New York, it]]");
  }

  @Test
  void mentionsMayNestInTheirOwnEntityAndCross() {
    LabelledDocument labelled = only(CONLL, conll("a (1\nb (1)|(2\nc 1)|(1\nd 2)1)"));

    assertThat(mentions(labelled)).isEqualTo("[[a b c, b, c d], [b c d]]");
  }

  @Test
  void conlluTypesComeFromTheDeclaredField() {
    String file =
        "# global.Entity = GRP-infstat-etype\n" + node("1", "Rome", "(1-new-place)(2-new)");

    assertThat(only(CONLLU, file).entities())
        .extracting(LabelledDocument.Entity::type)
        .containsExactly("place", null);
  }

  @Test
  void emptyNodesAreNoWordsAndAMentionInPartsIsOneRun() {
    String file =
        node("0.1", "_", "(e1)(e2")
            + node("1", "a", "e2)(e3[1/2]-thing)")
            + node("2", "b", "(e4")
            + node("2.1", "_", "e4)")
            + node("3", "c", "(e3[2/2]-thing)");

    assertThat(mentions(only(CONLLU, file))).isEqualTo("[[a], [a b c], [b]]");
  }

  @Test
  void documentsWithoutIdsAreNamedByTheirFile() {
    assertThat(only(CONLLU, node("1", "a", "(1)")).document().id()).isEqualTo("f");
    assertThat(only(JSONL, "\n{\"sentences\":[],\"clusters\":[]}").document().id())
        .isEqualTo("f:2");
  }

  static Stream<Arguments> malformed() {
    String words = "{\"sentences\": [[\"a\", \"b\"]]";
    return Stream.of(
        arguments(CONLL, conll("a -\nb (1\nc -"), "3: a mention of entity \"1\" begins and never"),
        arguments(
            CONLL,
            conll("red (0a)\nbig -\ncells (0a)\nthey (0)"),
            "2: \"0a\" is a piece of a discontinuous mention"),
        arguments(
            JSONL,
            "{\"sentences\": [[\"[CLS]\", \"Zo\", \"##e\"]], \"clusters\": []}",
            "1: \"sentences\" holds an encoder's word pieces"),
        arguments(
            JSONL,
            words + ", \"subtoken_map\": [0, 0], \"clusters\": []}",
            "1: \"sentences\" holds an encoder's word pieces"),
        arguments(
            JSONL,
            words + ", \"mention_clusters\": [[[0, 1, 3]]]}",
            "1: the mention \"[0,1,3]\" is not"),
        arguments(CONLL, conll("a -\nb 1)"), "3: a mention of entity \"1\" ends, but none is open"),
        arguments(CONLL, conll("d 0 0 a -\nd 0 1 b"), "3: \"d 0 1 b\" has too few columns"),
        arguments(CONLL, conll("d 0 0 a NN"), "2: the last column is \"NN\""),
        arguments(CONLL, conll("d\t0\t0\t\t(1)"), "2: the word is empty"),
        arguments(CONLL, "\n#begin document d\na -", "2: the document \"d\" has no #end document"),
        arguments(CONLL, "#begin document e\n" + conll("a -"), "1: the document \"e\" has no #end"),
        arguments(CONLL, conll("a -") + "b -", "4: \"b -\" is outside any document"),
        arguments(CONLLU, "# text = a\n1 a _ _ _ _ _ _ _ _", "2: CoNLL-U has 10 columns"),
        arguments(CONLLU, node("x", "a", "(1)"), "1: \"x\" is not a word's number"),
        arguments(CONLLU, node("1", "a", "e1"), "1: Entity= is \"e1\""),
        arguments(CONLLU, node("1-2", "a", "(1)"), "1: a multiword range has Entity="),
        arguments(JSONL, "\n" + words, "2: this is not valid JSON"),
        arguments(JSONL, words + ", \"clusters\": []} {}", "1: this is not valid JSON"),
        arguments(JSONL, "{\"sentences\": [\"a b\"]}", "1: \"sentences\" is not lists of words"),
        arguments(JSONL, words + "}", "1: \"clusters\" is not lists"),
        arguments(JSONL, words + ", \"clusters\": [[0, 1]]}", "1: \"clusters\" is not lists"),
        arguments(
            JSONL, words + ", \"clusters\": [[[1, 2]]]}", "1: the mention [1, 2] is not within"),
        arguments(
            JSONL, words + ", \"speakers\": [\"A\", \"B\"]}", "1: \"speakers\" does not match"));
  }

  @ParameterizedTest(name = "{0} line {2}")
  @MethodSource("malformed")
  void aMalformedFileIsRefusedWithItsLineNumber(GoldFormat format, String file, String message) {
    assertThatThrownBy(() -> read(format, file))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("dir/f, line " + message);
  }

  @Property(seed = "5", tries = 300)
  void anyBytesAreReadOrRefused(@ForAll GoldFormat format, @ForAll byte[] bytes) {
    assertSoundOrRefused(format, new String(bytes, StandardCharsets.ISO_8859_1));
  }

  @Property(seed = "6", tries = 3000)
  void aDamagedFileIsReadOrRefused(
      @ForAll GoldFormat format,
      @ForAll @IntRange(max = 400) int place,
      @ForAll @IntRange(max = 12) int cut,
      @ForAll
          @StringLength(max = 4)
          @Chars({'(', ')', '|', '-', '.', '7', '[', ']', '/', '#', '"', ',', '=', ' ', '\t', '\n'})
          String inserted) {
    StringBuilder file = new StringBuilder(SAMPLES.get(format));
    int at = place % file.length();
    assertSoundOrRefused(format, file.replace(at, at + cut, inserted).toString());
  }

  @Test
  void anUndeclaredTypeMayStandBeforeTheEntitysNumber() {
    LabelledDocument labelled =
        only(
            CONLLU,
            node("1", "Ann", "(person-1")
                + node("2", "Lee", "person-1)")
                + node("3", "Tom", "(person-2)")
                + node("4", "she", "(person-1)"));

    assertThat(mentions(labelled)).isEqualTo("[[Ann Lee, she], [Tom]]");
    assertThat(labelled.entities())
        .extracting(LabelledDocument.Entity::type)
        .containsOnly("person");
  }

  @Test
  void precoCountsWithinSentencesAndExcludesTheEnd() {
    assertThat(
            mentions(
                only(
                    JSONL,
                    "{\"sentences\": [[\"Ann\", \"Lee\", \"left\"], [\" \"], [\"She\", \"ran\"]], \"mention_clusters\": [[[0,0,2],[2,0,1]]]}")))
        .isEqualTo("[[Ann Lee, She]]");
  }

  private static void assertSoundOrRefused(GoldFormat format, String file) {
    try {
      for (LabelledDocument labelled : read(format, file)) {
        for (List<Span> mentions : labelled.clusters()) {
          assertThat(mentions)
              .isNotEmpty()
              .isSorted()
              .doesNotHaveDuplicates()
              .allMatch(span -> span.last() < labelled.document().wordCount());
        }
      }
    } catch (BadInputException refusal) {
      assertThat(refusal).hasMessageMatching("dir/f, line [0-9]+: \\P{Cc}*");
    }
  }

  private static String conll(String lines) {
    return "#begin document (d); part 0\n" + lines + "\n#end document\n";
  }

  private static String node(String number, String form, String entity) {
    return number + "\t" + form + "\t_".repeat(7) + "\tEntity=" + entity + "\n";
  }

  private static String mentions(LabelledDocument labelled) {
    return labelled.clusters().stream()
        .map(spans -> spans.stream().map(labelled.document()::text).toList())
        .toList()
        .toString();
  }

  private static LabelledDocument only(GoldFormat format, String file) {
    List<LabelledDocument> documents = read(format, file);
    assertThat(documents).hasSize(1);
    return documents.get(0);
  }

  private static List<LabelledDocument> read(GoldFormat format, String file) {
    List<LabelledDocument> documents = new ArrayList<>();
    format.read(new BufferedReader(new StringReader(file)), "dir/f", documents::add);
    return documents;
  }
}
