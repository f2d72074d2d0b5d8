package org.longcoref.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.Corpora;
import org.longcoref.cast.Identity;
import org.longcoref.gold.GoldFiles;
import org.longcoref.render.ExportFormat;
import org.longcoref.render.Given;
import org.longcoref.resolve.Resolution;
import org.longcoref.text.Document;

class RewriterTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          {1 Omar} lost {1 his} keys. => Omar lost Omar's keys.
          {1 Ann} came. {2 I} saw {1 her}. {2 I} like {1 her} dog. => Ann came. I saw Ann. I like Ann's dog.
          It rained. => It rained.
          {1 {2 Eva}'s brother} came. {1 He} hugged {2 her}. => Eva's brother came. Eva's brother hugged Eva.
          {1 The doorkeeper} said {1 he} was tired. {1 He} sat. => The doorkeeper said the doorkeeper was tired. The doorkeeper sat.
          {1 A boy} came. {1 His} coat was wet. => A boy came. The boy's coat was wet.
          We saw {1 The Hague} and {1 its} beach. => We saw The Hague and The Hague's beach.
          {1 London police} said {1 they} knew. => London police said London police knew.
          {1 Old men} love {1 their} old dogs. => Old men love old men's old dogs.
          {1 The boys} lost {1 their} way. => The boys lost the boys' way.
          {1 James} says it is {1 his}. => James says it is James's.
          {1 McDonald's} cut {1 its} prices. => McDonald's cut McDonald's prices.
          {1 eBay} grew. {1 It} hired. => eBay grew. eBay hired.
          {1 Ann} won. It was {1 hers}, all {1 HERS}. => Ann won. It was Ann's, all ANN'S.
          {1 Ann} hurt {1 herself}. {1 I} did, {1 she} said. => Ann hurt herself. I did, Ann said.
          {1 Every guest} brought {1 his} coat. => Every guest brought his coat.
          {1 She} left. Tom missed {1 her}. => She left. Tom missed her.
          {1 A man who lost {1 his} hat} sat. => A man who lost his hat sat.
          {1 Ann} met {2 {1 her} sister}. {2 She} waved. => Ann met Ann's sister. Ann's sister waved.
          {1 {2 His} wife} came. I saw {1 her}. => His wife came. I saw his wife.
          {1 {2 His} wife} met {2 {1 her} husband}, and {2 he} sat. => Her husband's wife met his wife's husband, and her husband sat.
          {1 Ann} came. {1 She}'s late, and {1 she}'ll pay. => Ann came. Ann's late, and Ann will pay.
          “I can’t,” said {1 Tom} to {1 his} dog. => “I can’t,” said Tom to Tom’s dog.
          {1 The man that I met on the way to the fair today} ran, and {1 he} fell. => The man that I met on the way to the fair today ran, and the man fell.
          {1 Ada Bell, the mayor,} spoke. {1 She} left. => Ada Bell, the mayor, spoke. Ada Bell left.
          {1 Ada Bell (born 1951)} spoke. {1 She} left. => Ada Bell (born 1951) spoke. Ada Bell left.
          {1 This} is new. {1 It}'s short. => This is new. It's short.
          {1 This draft} is new. {1 It} is short. => This draft is new. The draft is short.
          {1 Ann} is late, isn't {1 she}? => Ann is late, isn't she?
          {1 Acme} grew. {1 They} are rich. => Acme grew. Acme is rich.
          {1 My aunt} came. {1 He} sat. => My aunt came. He sat.
          {1 The boys} came. {1 They} all sat. => The boys came. They all sat.
          {1 Ann} ran `grep {1 her} notes` and saw {1 her} dog. => Ann ran `grep her notes` and saw Ann's dog.
          {1 Ann} wrote <a title="{1 her} page">here</a>. => Ann wrote <a title="her page">here</a>.
          """)
  void namesStandInForPronouns(String marked, String expected) {
    assertThat(Given.marked("d", marked).as(ExportFormat.RESOLVED)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '§',
      delimiter = '|',
      textBlock =
          """
          I gave her the keys.|I gave Ann the keys.
          I gave her flowers.|I gave Ann flowers.
          She gave her life to it.|She gave Ann's life to it.
          They call her Nan.|They call Ann Nan.
          Let her go.|Let Ann go.
          I saw her face.|I saw Ann's face.
          I saw her yesterday.|I saw Ann yesterday.
          He took her home.|He took Ann home.
          He lay on her back.|He lay on Ann's back.
          I like her very much.|I like Ann very much.
          It was her very best.|It was Ann's very best.
          He kissed her gently on the cheek.|He kissed Ann gently on the cheek.
          He took her lovely hand.|He took Ann's lovely hand.
          He met her family.|He met Ann's family.
          It was her _own_ idea.|It was Ann's _own_ idea.
          He told her "the end".|He told Ann "the end".
          """)
  void theTwoUsesOfHerAreToldApart(String text, String expected) {
    Given given = Given.marked("d", "{1 Ann} came. " + text.replace(" her ", " {1 her} "));
    assertThat(given.as(ExportFormat.RESOLVED)).isEqualTo("Ann came. " + expected);
  }

  @Test
  void onlyLinksOfEnoughConfidenceAreReplaced() {
    Given given = Given.marked("d", "{1 Ann} came. {1 She} sat. {1 She} ate. {1 She} left.");
    Iterator<Float> confidences = Arrays.asList(1f, 0.9f, 0.4f, null).iterator();
    List<Resolution.Mention> mentions =
        given.clusters().get(0).mentions().stream()
            .map(
                one ->
                    new Resolution.Mention(
                        one.span(), one.kind(), 1, null, one.outcome(), null, confidences.next()))
            .toList();
    Given doubted =
        new Given(
            given.document(),
            List.of(new Resolution.Cluster(0, Identity.named("Ann"), null, mentions, List.of())));

    assertThat(rewrite(doubted, RewriteOptions.DEFAULT.withMinConfidence(0.5)))
        .isEqualTo("Ann came. Ann sat. She ate. Ann left.");
  }

  @Test
  void quotationsAndLaterPronounsOfAParagraphCanStay() {
    Given given =
        Given.marked(
            "d", "{1 Ann} came. “{1 She} is late.” {1 She} sat, and {1 she} ate.\n\n{1 She} left.");

    assertThat(rewrite(given, new RewriteOptions(0, true, true, false)))
        .isEqualTo("Ann came. “She is late.” Ann sat, and she ate.\n\nAnn left.");
  }

  @Test
  void speakersAreNamedWithTheirVerbs() {
    Given given =
        Given.marked(
            "d",
            "{1 Ada}: {1 I} like {1 my} plan. {1 I}'m sure. Do {1 I} care? {1 I} did it myself.\n{2 Ben}: Tell {2 me}.");

    assertThat(rewrite(given, new RewriteOptions(0, false, false, true)))
        .isEqualTo(
            "Ada: Ada likes Ada's plan. Ada is sure. Does Ada care? I did it myself.\nBen: Tell Ben.");
  }

  @Test
  void fencedCodeStays() {
    Given given =
        Given.marked("d", "{1 Ann} wrote:\n\n```\n# {1 she} runs it\n```\n\n{1 She} left.");

    assertThat(rewrite(given, RewriteOptions.DEFAULT)).contains("# she runs it", "Ann left.");
  }

  @Test
  void aWrappedNameIsWrittenOnOneLine() {
    assertThat(
            Given.marked("d", " {1 Miss\r\nBrooke} came.\r\n\r\n{1 She}  sat.\n")
                .as(ExportFormat.RESOLVED))
        .isEqualTo(" Miss\r\nBrooke came.\r\n\r\nMiss Brooke  sat.\n");
  }

  @Property(seed = "3")
  void nothingButThePronounsChanges(@ForAll("fillers") List<String> fillers) {
    String marked = "{1 Ann} " + String.join(" {1 she} ", fillers);
    assertThat(Given.marked("d", marked).as(ExportFormat.RESOLVED))
        .isEqualTo("Ann " + String.join(" Ann ", fillers));
  }

  @Provide
  Arbitrary<List<String>> fillers() {
    return Arbitraries.of("she", "he", "😀", "\r\n", "\t", " ", "$1", "\\", "’", "é", ".", "<b>")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts))
        .list()
        .ofMaxSize(6);
  }

  /** Prints the figure in docs/export.md. No mention helps here, so this is the hard case. */
  @Test
  void herIsReadAsGumTagsIt() throws IOException {
    int right = 0;
    int all = 0;
    for (String part : List.of("gum/train", "gum/dev")) {
      try (Stream<Path> files = Files.list(Corpora.path(part))) {
        for (Path file : files.toList()) {
          Document document = GoldFiles.read(List.of(file)).get(0).document();
          List<String> lines =
              Files.readAllLines(file).stream().filter(line -> line.matches("\\d+\t.*")).toList();
          for (int word = 0; word < lines.size(); word++) {
            if (document.word(word).equalsIgnoreCase("her")) {
              boolean possessive = lines.get(word).contains("\tPRP$\t");
              right += UsesOfHer.isPossessive(document, word, Set.of()) == possessive ? 1 : 0;
              all++;
            }
          }
        }
      }
    }
    System.out.printf("\"her\" in GUM: %d of %d right%n", right, all);
    assertThat(right).isGreaterThan(all * 95 / 100);
  }

  private static String rewrite(Given given, RewriteOptions options) {
    return Rewriter.apply(
        given.document().text(),
        Rewriter.edits(given.document(), given.clusters(), List.of(), options));
  }
}
