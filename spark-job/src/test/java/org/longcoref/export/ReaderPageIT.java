package org.longcoref.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Browser;
import org.longcoref.render.Annotated;
import org.longcoref.render.ExportFormat;
import org.longcoref.render.FolderIndex;
import org.longcoref.render.Given;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class ReaderPageIT {
  private static final Given STORY =
      Given.marked(
          "story",
          "{1 Tom} met {2 Zoë Hale}. {2 She} showed {1 him} {3 {2 her} boat}.\n\n{2 The captain} laughed.");

  @TempDir private static Path folder;
  private static Browser browser;

  @BeforeAll
  static void start() throws Exception {
    browser = Browser.start(Files.createDirectory(folder.resolve("profile")));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void thePageRanCleanlyAndAskedForNothing() {
    assertThat(browser.problems()).isEmpty();
  }

  @Test
  void entitiesAreListedByFrequencyAndHaveTheirOwnColours() throws IOException {
    open(STORY);
    assertThat(browser.texts("#entities bdi")).containsExactly("Zoë Hale", "Tom", "her boat");
    assertThat(browser.texts("#entities data")).containsExactly("4", "2", "1");
    assertThat(background(0)).isNotEqualTo(background(1));
  }

  @Test
  void aClickFollowsAnEntityFromMentionToMention() throws IOException {
    open(STORY);
    browser.click(".m .m");
    assertThat(followed()).containsExactly("Zoë Hale", "3 of 4", "her");
    assertThat(background(1)).isEqualTo("rgba(0, 0, 0, 0)").isNotEqualTo(background(0));
    browser.click("#next");
    assertThat(followed()).containsExactly("Zoë Hale", "4 of 4", "The captain");
    browser.click("#next");
    assertThat(followed()).containsExactly("Zoë Hale", "1 of 4", "Zoë Hale");
    browser.click("#entities [data-e='1']");
    assertThat(followed()).containsExactly("Tom", "1 of 2", "Tom");
    browser.click("#stop");
    assertThat(browser.texts(".current")).isEmpty();
  }

  @Test
  void theKeyboardDoesAllThatTheMouseDoes() throws IOException {
    open(STORY);
    browser.press("/", "Tab", "ArrowDown", "Enter", "n");
    assertThat(followed()).containsExactly("Tom", "2 of 2", "him");
    browser.press("/", "c", "a", "p");
    assertThat(browser.texts("#entities bdi")).containsExactly("Zoë Hale");
    browser.press("Enter", "ArrowLeft", "p");
    assertThat(followed()).containsExactly("Zoë Hale", "2 of 4", "She");
    browser.press("Escape");
    assertThat(browser.texts(".current")).isEmpty();
  }

  @Test
  void anAddressLeadsToAMention() throws IOException {
    browser.open(open(STORY).toUri() + "#0:2");
    assertThat(followed()).containsExactly("Tom", "2 of 2", "him");
  }

  @Test
  void markupInTheTextAndTheIdStaysText() throws IOException {
    String markup = "</script><!--<b title=\"x\">&amp;</b>";
    Given given = Given.marked("</title>" + markup, "{1 " + markup + "} is {1 it}");
    Path page = open(given);
    browser.press("n");
    assertThat(browser.eval("document.title").asText()).isEqualTo("</title>" + markup);
    assertThat(browser.texts("main")).containsExactly(markup + " is it");
    assertThat(followed()).containsExactly(markup, "1 of 2", markup);
    assertThat(browser.texts("[title=x]")).isEmpty();

    String entry = FolderIndex.PAGE.entry(given.annotated(), page.getFileName().toString());
    browser.open(Files.writeString(folder.resolve("index.html"), FolderIndex.PAGE.start() + entry));
    assertThat(browser.texts("a b, a span")).containsExactly("</title>" + markup, markup);
    assertThat(browser.eval("document.links[0].href").asText()).isEqualTo(page.toUri().toString());
  }

  @Test
  void mentionsThatCrossCanBothBeFollowed() throws IOException {
    open(
        Given.of(
            Splitter.split("d", "aa bb cc"),
            List.of(List.of(new Span(0, 1)), List.of(new Span(1, 2)))));
    browser.click(".rest");
    assertThat(followed()).startsWith("bb cc", "1 of 1");
  }

  @Test
  void wrappedProseFlowsAndTurnsKeepTheirLines() throws IOException {
    String line = "The ferry crossed the river twice a day in every kind of";
    open(Given.marked("d", line + "\r\nweather.\r\n\r\nIt sank."));
    assertThat(browser.texts("main p")).containsExactly(line + " weather.", "It sank.");
    open(Given.marked("d", "Ada: I fixed it.\nBen: You did?"));
    assertThat(browser.texts("main p")).containsExactly("Ada: I fixed it.", "Ben: You did?");
  }

  @Test
  void aDocumentWithNoWordsHasAPage() throws IOException {
    open(Given.marked("d", ""));
    browser.press("n", "/", "Enter");
    assertThat(browser.texts("header p"))
        .containsExactly("0 words and marks · 0 mentions · 0 entities");
  }

  /** The size of Middlemarch. It prints the figures in docs/export.md. */
  @Test
  void ofALongNovelOnlyThePartInViewIsLaidOut() throws IOException {
    Random random = new Random(1);
    StringBuilder novel = new StringBuilder();
    for (int sentence = 1; sentence <= 45_000; sentence++) {
      int person = (int) Math.pow(10_000, random.nextDouble());
      novel.append("{%d Person%d} walked out along the river to think. ".formatted(person, person));
      novel.append(sentence % 10 == 0 ? "\n\n" : "");
    }
    Given given = Given.marked("novel", novel.toString());
    browser.call("Performance.enable", Map.of("timeDomain", "threadTicks"));
    open(given);
    double opening = cpuSeconds();
    browser.press("n");
    double following = cpuSeconds();
    browser.press("p");
    double jumping = cpuSeconds();
    System.out.printf(
        "Reader, CPU seconds: %.2f to open, %.2f to follow, %.2f to jump to the end%n",
        opening, following - opening, jumping - following);

    assertThat(browser.texts("#position").get(0)).matches("(\\d,\\d{3}) of \\1");
    assertThat(isCurrentInView()).isTrue();
    browser.click("#strip");
    assertThat(isCurrentInView()).isTrue();
    assertThat(browser.eval("text.scrollTop / text.scrollHeight").asDouble()).isBetween(0.45, 0.55);
    assertThat(
            browser
                .eval(
                    "[...document.querySelectorAll('main p')].filter(p => p.checkVisibility({contentVisibilityAuto: true})).length")
                .asInt())
        .isBetween(1, 100);
    browser.click("#more");
    assertThat(browser.texts("#entities bdi")).hasSize(400);
  }

  @Test
  void verseKeepsItsLinesAndIndentsWhateverTheMentions() throws IOException {
    open(
        Given.marked(
            "d",
            "The ferry crossed the river twice a day for {1 old\nAunt Rosa}, who was never once on board of it,\n  And no one ever asked the ferryman his reasons why."));

    assertThat(browser.eval("text.innerText").asText().lines().filter(line -> !line.isEmpty()))
        .hasSize(3)
        .last()
        .asString()
        .startsWith("  And no one");
  }

  @Test
  void textFromRightToLeftRunsThatWay() throws IOException {
    open(Given.marked("d", "שלום {1 Tom} מה שלומך\n\nHello."));

    assertThat(
            browser
                .eval(
                    "[...text.querySelectorAll('p')].map(p => getComputedStyle(p).direction).join()")
                .asText())
        .isEqualTo("rtl,ltr");
  }

  @Test
  void aSearchFindsExactNamesFirstAndLeadsToItsWords() throws IOException {
    open(
        Given.marked(
            "d",
            "{1 The Caterpillar} and {1 its} pipe met {2 the Cat}. {3 Kemp} came. {3 Dr.  Kemp} sat."));

    search("the cat");
    assertThat(browser.texts("#entities bdi")).containsExactly("the Cat", "The Caterpillar");
    search("Doctor Kemp");
    browser.press("Enter");
    assertThat(followed()).startsWith("Kemp", "2 of 2");
    assertThat(browser.eval("document.activeElement.id").asText()).isEqualTo("text");
  }

  @Test
  void thePageFollowsNothingThatItsAddressDoesNotName() throws IOException {
    browser.open(open(STORY).toUri() + "#0:2");
    browser.eval(
        "new Promise(done => { addEventListener('hashchange', () => done(true)); location.hash = '#99999:1'; })");

    assertThat(browser.texts(".current")).isEmpty();
  }

  @Test
  void aChapterCanBeJumpedToAndAReloadStaysThere() throws IOException {
    String prose = "{1 Tom} walked out along the river to think about it all.\n\n".repeat(200);
    open(Given.marked("d", "CHAPTER I\n\n" + prose + "CHAPTER II\n\n" + prose));
    String top = "paragraphs[topParagraph()].textContent";

    browser.eval(
        "chapters_ = byId('chapters'); chapters_.selectedIndex = 2; chapters_.dispatchEvent(new Event('change')); new Promise(done => setTimeout(done, 900))");
    assertThat(browser.eval(top).asText()).isEqualTo("CHAPTER II");
    browser.reload();

    assertThat(browser.eval(top).asText()).isEqualTo("CHAPTER II");
  }

  @Test
  void speechShowsItsSpeakerAndTheCastItsNetwork() throws IOException {
    Given talk =
        Given.marked(
            "d", "{1 The boat} and {1 its} oars met {2 Tom} and {3 Ann}. “Go.” {2 He} went.");
    Annotated annotated =
        new Annotated(
            talk.document(),
            talk.clusters(),
            List.of(new Quotation(new Span(10, 13), 0, 2, 1, 0.9f)),
            Map.of());
    StringWriter page = new StringWriter();
    ExportFormat.HTML.write(annotated, 0, RewriteOptions.DEFAULT, page);
    browser.open(Files.writeString(folder.resolve("talk.html"), page.toString()));

    assertThat(
            browser
                .eval("getComputedStyle(document.querySelector('.says'), '::before').content")
                .asText())
        .isEqualTo("\"Ann\"");
    assertThat(browser.texts("#entities bdi, #entities i"))
        .startsWith("Tom", "Ann", "1 speech", "The boat");
    browser.click("#show-network");
    browser.click("#network g:last-of-type circle");
    assertThat(followed()).startsWith("Ann");
  }

  @Test
  void onAPhoneHeldSidewaysTheListFoldsAndOpens() throws IOException {
    browser.resize(667, 375);
    try {
      open(STORY);
      assertThat(browser.eval("text.clientHeight").asInt()).isGreaterThan(180);
      browser.click("#fold");
      assertThat(browser.eval("list.clientHeight").asInt()).isGreaterThan(180);
      browser.click("#entities [data-e='1']");
      assertThat(isCurrentInView()).isTrue();
    } finally {
      browser.resize(1280, 800);
    }
  }

  @Test
  void theIndexIsSearchedSortedAndCounted() throws IOException {
    Given other =
        Given.marked(
            "a note",
            "It rained on the river all day, and it rained on the river all of the night that came after it.");
    browser.open(
        Files.writeString(
            folder.resolve("index.html"),
            FolderIndex.PAGE.start()
                + FolderIndex.PAGE.entry(STORY.annotated(), "a.html")
                + FolderIndex.PAGE.entry(other.annotated(), "b.html")));

    browser.eval("order.value = 'length'; order.dispatchEvent(new Event('change'))");
    assertThat(browser.texts("a b")).containsExactly("a note", "story");
    search("zoe");
    assertThat(browser.texts("#total, a:not([hidden]) q"))
        .containsExactly(
            "1 of 2 documents", "Tom met Zoë Hale. She showed him her boat. The captain laughed.");
  }

  private static void search(String words) {
    browser.eval(
        "filter.focus(); filter.value = '%s'; filter.dispatchEvent(new Event('input'))"
            .formatted(words));
  }

  private static Path open(Given given) throws IOException {
    Path page = Files.writeString(folder.resolve("page.html"), given.as(ExportFormat.HTML));
    browser.open(page);
    return page;
  }

  private static List<String> followed() {
    return browser.texts("#name, #position, .current");
  }

  private static boolean isCurrentInView() {
    return browser
        .eval(
            """
            { const box = document.querySelector('.current').getClientRects()[0];
              document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.matches('.current') }
            """)
        .asBoolean();
  }

  private static String background(int rank) {
    return browser
        .eval(
            "getComputedStyle(document.querySelector('.m[data-e=\""
                + rank
                + "\"]')).backgroundColor")
        .asText();
  }

  private static double cpuSeconds() {
    for (var metric : browser.call("Performance.getMetrics", Map.of()).get("metrics")) {
      if (metric.get("name").asText().equals("TaskDuration")) {
        return metric.get("value").asDouble();
      }
    }
    throw new AssertionError("Chromium reports no TaskDuration");
  }
}
