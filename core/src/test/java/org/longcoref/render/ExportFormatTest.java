package org.longcoref.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.longcoref.cast.Identity;
import org.longcoref.gold.GoldFormat;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class ExportFormatTest {
  private static final Given EVA = Given.marked("a b#2", "{1 {2 Eva}'s son} ran. {1 He}");

  @Test
  void conllHasTwelveColumnsAndThePartOfTheId() {
    assertThat(EVA.as(ExportFormat.CONLL).replace('\t', ' '))
        .isEqualTo(
            """
            #begin document (a b); part 002
            a_b 2 0 Eva - - - - - - * (0|(1)
            a_b 2 1 's - - - - - - * -
            a_b 2 2 son - - - - - - * 0)
            a_b 2 3 ran - - - - - - * -
            a_b 2 4 . - - - - - - * -

            a_b 2 0 He - - - - - - * (0)

            #end document
            """);
  }

  @Test
  void conlluHasTypesSpacingAndIdsThatHoldAcrossAFile() throws IOException {
    Cluster son = EVA.clusters().get(0);
    StringWriter out = new StringWriter();
    ExportFormat.CONLLU.write(
        new Given(
                EVA.document(),
                List.of(
                    new Cluster(0, Identity.named(null), "non-place", son.mentions(), List.of()),
                    EVA.clusters().get(1)))
            .annotated(),
        7,
        RewriteOptions.DEFAULT,
        out);
    assertThat(out.toString().replaceAll("\t_\tX\t_\t_\t(\\d\t\\w+)\t_", " $1").replace('\t', ' '))
        .isEqualTo(
            """
            # newdoc id = a b#2
            # global.Entity = eid-etype-head
            # sent_id = d7s1
            # text = Eva's son ran.
            1 Eva 0 root Entity=(d7e0-other-1(d7e1--1)|SpaceAfter=No
            2 's 1 dep _
            3 son 2 dep Entity=d7e0)
            4 ran 3 dep SpaceAfter=No
            5 . 4 dep _

            # sent_id = d7s2
            # text = He
            1 He 0 root Entity=(d7e0-other-1)

            """);
  }

  @Test
  void jsonOffsetsAreCodePoints() throws IOException {
    String line =
        Given.marked("d", "😀 {1 Zoë} met André.\u2028{1 She} left.").as(ExportFormat.JSONL);
    JsonNode entity = new ObjectMapper().readTree(line).at("/entities/0");
    assertThat(entity.get("name").asText()).isEqualTo("Zoë");
    assertThat(entity.at("/mentions/1").toString())
        .isEqualTo(
            "{\"begin\":17,\"end\":20,\"first_word\":5,\"last_word\":5,\"text\":\"She\",\"kind\":\"pronoun\",\"confidence\":1.0}");
    assertThat(line.split("\\R", -1)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "CONLL, 1, 2, 1",
    "CONLLU, 1, 2, 1",
    "CONLL, 2, 4, 0",
    "CONLLU, 2, 4, 1",
    "JSONL, 1, 2, 0"
  })
  void mentionsThatBracketsCannotExpressAreCounted(
      ExportFormat format, int first, int last, int leftOut) throws IOException {
    Given given =
        Given.of(
            Splitter.split("d", "a b c. D"),
            List.of(List.of(new Span(0, 1), new Span(first, last))));
    assertThat(format.write(given.annotated(), 0, RewriteOptions.DEFAULT, new StringWriter()))
        .isEqualTo(leftOut);
  }

  @ParameterizedTest
  @CsvSource({"CONLL", "CONLLU"})
  void idsAndWordsCannotBreakLinesOrColumns(ExportFormat format) {
    Document document =
        Document.ofSentences(
            " a\n#end document\tb", List.of(List.of("x\ty", "z\n")), List.of("Dr\nWu"));
    Document read = readBack(format, Given.of(document, List.of()).as(format)).document();
    assertThat(read.id()).isEqualTo("%20a%0A#end document%09b");
    assertThat(read.wordCount()).isEqualTo(2);
    assertThat(read.speaker(0)).matches("Dr.Wu");
  }

  @Property(seed = "4", tries = 1500)
  void whatIsWrittenReadsBackTheSame(@ForAll("documents") Given given, @ForAll GoldFormat gold)
      throws IOException {
    ExportFormat format = ExportFormat.valueOf(gold.name());
    StringWriter out = new StringWriter();
    int leftOut = format.write(given.annotated(), 0, RewriteOptions.DEFAULT, out);
    LabelledDocument read = readBack(format, out.toString());

    assertThat(read.document().id()).isEqualTo(given.document().id());
    assertThat(sentences(read.document())).isEqualTo(sentences(given.document()));
    assertThat(read.document().speakers()).isEqualTo(given.document().speakers());
    Set<Span> kept = new HashSet<>();
    read.clusters().forEach(kept::addAll);
    List<List<Span>> written =
        given.clusters().stream()
            .map(c -> c.mentions().stream().map(m -> m.span()).toList())
            .toList();
    assertThat(kept).hasSize(written.stream().mapToInt(List::size).sum() - leftOut);
    assertThat(read.clusters())
        .containsExactlyInAnyOrderElementsOf(
            written.stream()
                .map(spans -> spans.stream().filter(kept::contains).toList())
                .filter(spans -> !spans.isEmpty())
                .toList());
  }

  @Property(seed = "5")
  void aPageHoldsTheTextAndEveryMentionInBalancedSpans(@ForAll("documents") Given given) {
    String page = given.as(ExportFormat.HTML);
    String main = page.substring(page.indexOf("<main"), page.indexOf("</main>"));
    String text =
        main.replaceAll("<[^>]*>", "")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&quot;", "\"")
            .replace("&amp;", "&");
    assertThat(text.replaceAll("\\s", "")).isEqualTo(given.document().text().replaceAll("\\s", ""));
    assertThat(main.split("<span", -1)).hasSameSizeAs(main.split("</span>", -1));
    assertThat(main.split("<span class=\"m \\w+( minor)?\"", -1))
        .hasSize(1 + given.clusters().stream().mapToInt(c -> c.mentions().size()).sum());
  }

  @Provide
  Arbitrary<Given> documents() {
    Arbitrary<String> text =
        Arbitraries.of(
                " Ann",
                " he",
                ". So",
                " ",
                "\t",
                "\r\n",
                "\n\n",
                "#",
                "_",
                "-",
                "|",
                "(",
                "1)",
                "=",
                "😀",
                "\"",
                "\\",
                "<b>",
                "&lt;",
                " null",
                "#end document",
                "\nAda: I",
                "\nBen: you")
            .list()
            .ofMaxSize(25)
            .map(parts -> "Go " + String.join("", parts));
    return Combinators.combine(
            Arbitraries.of("d", "007", "a b/c.txt", "x#3", "x#03", "#1", "(x); part 1", "é=😀"),
            text,
            Arbitraries.integers().between(0, 999).list().ofSize(3).list().ofMaxSize(12))
        .as((id, words, picks) -> withMentions(Splitter.split(id, words), picks));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CAST")
  void textInAnotherLanguageIsFlaggedAndNeverRewritten(ExportFormat format) {
    Given german =
        Given.marked(
            "de",
            "{1 Anna} geht heute mit dem Hund spazieren, und sie kommt erst spät abends wieder zurück. Komm {1 her}!");

    if (format == ExportFormat.RESOLVED) {
      assertThat(german.as(format)).endsWith("Komm her!");
    } else {
      assertThat(german.as(format))
          .containsPattern("not.[eE]nglish(\":true|\">true| = true|, so)")
          .doesNotContain("Komm Anna");
    }
  }

  /** Mentions may nest, cross and span sentences, but no span comes twice. */
  private static Given withMentions(Document document, List<List<Integer>> picks) {
    TreeMap<Integer, TreeSet<Span>> entities = new TreeMap<>();
    Set<Span> taken = new HashSet<>();
    for (List<Integer> pick : picks) {
      int first = pick.get(0) % document.wordCount();
      Span span = new Span(first, Math.min(first + pick.get(1) % 5, document.wordCount() - 1));
      if (taken.add(span)) {
        entities.computeIfAbsent(pick.get(2) % 4, unseen -> new TreeSet<>()).add(span);
      }
    }
    return Given.of(document, entities.values().stream().map(List::copyOf).toList());
  }

  private static LabelledDocument readBack(ExportFormat format, String written) {
    List<LabelledDocument> read = new ArrayList<>();
    GoldFormat.valueOf(format.name())
        .read(new BufferedReader(new StringReader(written)), "file", read::add);
    assertThat(read).hasSize(1);
    return read.get(0);
  }

  private static List<List<String>> sentences(Document document) {
    return IntStream.range(0, document.sentenceCount())
        .mapToObj(document::sentence)
        .map(s -> IntStream.rangeClosed(s.first(), s.last()).mapToObj(document::word).toList())
        .toList();
  }
}
