package org.longcoref.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Browser;
import org.longcoref.cli.Cli;

class ReportIT {
  @TempDir private static Path folder;
  private static Browser browser;
  private static Path report;

  @BeforeAll
  static void start() throws Exception {
    browser = Browser.start(Files.createDirectory(folder.resolve("profile")));
    report = reportOf(GivenRuns.small(folder.resolve("<i>run")));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void open() {
    browser.resize(1200, 900);
    browser.open(report);
  }

  @AfterEach
  void thePageRanCleanlyAndAskedForNothing() {
    assertThat(browser.problems()).isEmpty();
  }

  @Test
  void theTotalsAndListsAreTheRuns() {
    assertThat(browser.texts("#totals dd")).containsExactly("3", "1,004", "22", "16", "3", "1,234");
    assertThat(browser.texts("#top-names td")).startsWith("Ann", "2", "5");
    assertThat(browser.texts("#document-misses td")).endsWith("note", "3", "0", "0.0%", "1");
    assertThat(browser.texts("#document-misses th"))
        .contains("Estimated misses", "Estimated ratio");
    assertThat(browser.texts("#replay-slots tbody tr:first-child td"))
        .startsWith("10")
        .contains("9.09%");
    assertThat(browser.texts("#errors td")).startsWith("A row that cannot be parsed (broken_row)");
    assertThat(browser.texts("#findings li")).noneMatch(finding -> finding.contains("cache"));
    assertThat(browser.texts("#lengths text")).contains("512–1,023");
  }

  @Test
  void everyChartIsDrawnFromTheTables() {
    assertThat(
            browser.eval(
                "[...document.querySelectorAll('.chart')].map(c => c.querySelectorAll('svg path').length)"))
        .hasSize(8)
        .allMatch(shapes -> shapes.asInt() > 5);
    assertThat(series("frequency", 0)).isEqualTo("[81.25,12.5,6.25]");
    assertThat(series("concentration", 0)).startsWith("[[0,0],[6.25,33.3").endsWith("[100,100]]");
    assertThat(series("outcomes-by-kind", 3)).contains(",100,");
    assertThat(browser.texts("#replay text")).contains("optimal", "suggested: dual:5+5");
  }

  @Test
  void theTimelineMarksEvictionsAndFollowsTheChosenDocument() {
    assertThat(series("timeline", 1, ".map(mark => mark.value.slice(0, 2))"))
        .isEqualTo("[[30,0],[99,0],[95,1]]");

    browser.eval("choice.selectedIndex = 1; choice.dispatchEvent(new Event('change'))");

    assertThat(browser.texts("#timeline text")).contains("Ann").doesNotContain("the guest");
    assertThat(series("timeline", 1)).isEqualTo("[]");
  }

  @Test
  void namesAndIdsFromTheCorpusStayText() {
    browser.eval(
        "echarts.getInstanceByDom(byId('timeline')).dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex: 0})");

    assertThat(browser.texts("h1")).containsExactly("<i>run");
    assertThat(browser.texts("#top-entities td"))
        .startsWith(GivenRuns.MARKUP, "person", GivenRuns.NOVEL);
    assertThat(browser.texts("#timeline text"))
        .anyMatch(label -> label.startsWith("</script><img"));
    assertThat(browser.texts("#timeline div"))
        .contains(GivenRuns.MARKUP + ", words 0 to 10: mentions 2, evictions 0");
    assertThat(browser.texts("img, b, i")).isEmpty();
  }

  @Test
  void theGroupsStandSideBySide() {
    assertThat(browser.texts("#group-sizes td"))
        .containsSequence(GivenRuns.MARKUP, "1", "1,000", "19", "15", "wire");
    assertThat(browser.texts("#group-speech td"))
        .containsSequence("wire", "100.0%", "0.0%", "0.0%", "3");
    assertThat(browser.texts("#group-names td")).containsSequence("wire", "Ann (3)");
  }

  @Test
  void printedFromDarkModeTheChartsAreWholeAndDarkOnWhite() {
    browser.call(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    browser.open(report);
    // Added after the page's own listener, this sees what goes onto the paper.
    browser.eval(
        """
      matchMedia('print').addEventListener('change', (event) => event.matches && (window.printed = [...document.querySelectorAll('.chart')].map((box) =>
        `${box.clientWidth < 800} ${echarts.getInstanceByDom(box).getWidth() <= box.clientWidth} ${echarts.getInstanceByDom(box).getOption().legend[0].textStyle.color}`)))""");
    browser.call("Page.printToPDF", Map.of("paperWidth", 8.27, "paperHeight", 11.7));
    browser.call("Emulation.setEmulatedMedia", Map.of());

    assertThat(browser.eval("window.printed"))
        .hasSize(8)
        .allMatch(chart -> chart.asText().startsWith("true true"))
        .anyMatch(chart -> chart.asText().endsWith("#1d2329"))
        .noneMatch(chart -> chart.asText().endsWith("#e6e8ea"));
  }

  @Test
  void onAPhoneNothingScrollsSideways() {
    browser.resize(375, 700);
    browser.open(report);

    assertThat(browser.eval("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(375);
    assertThat(
            browser.eval(
                "[...document.querySelectorAll('article')].filter(card => card.scrollWidth > card.clientWidth).map(card => card.firstElementChild.textContent)"))
        .isEmpty();
  }

  @Test
  void anEmptyRunShowsItsTotalsAndNoEmptyCharts() throws IOException {
    browser.open(reportOf(GivenRuns.empty(folder.resolve("empty"))));

    assertThat(browser.texts("#findings li")).contains("The run found no mentions.");
    assertThat(browser.texts("section:not([hidden])")).isEmpty();
  }

  @Test
  void labelsThatWereNotStoredGiveAnEstimateAndNoSuggestion() throws IOException {
    browser.open(reportOf(GivenRuns.labelledByTheFirstRelease(folder.resolve("labelled"))));

    assertThat(browser.texts("#replay-title"))
        .containsExactly("Estimated miss ratio by cache size");
    assertThat(browser.texts("#cache-findings li"))
        .anyMatch(finding -> finding.startsWith("No cache is suggested"));
  }

  private static Path reportOf(Path run) {
    Cli stats = Cli.run("stats", run, "--by", "source");
    assertThat(stats.status()).as(stats.err()).isZero();
    return run.resolve("report.html");
  }

  private static String series(String chart, int number) {
    return series(chart, number, "");
  }

  private static String series(String chart, int number, String then) {
    return browser
        .eval(
            "JSON.stringify(echarts.getInstanceByDom(byId('%s')).getOption().series[%d].data%s)"
                .formatted(chart, number, then))
        .asText();
  }
}
