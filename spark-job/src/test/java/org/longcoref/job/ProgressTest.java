package org.longcoref.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final StringWriter shown = new StringWriter();
  private long now;

  @Test
  void timeLeftCountsOnlyThisStartsWords() {
    Progress progress = progress(Progress.Style.LOGGED, 50_000);
    now = 10_000;
    progress.show(2_000);
    assertThat(shown.toString())
        .isEqualToIgnoringNewLines("52%  52,000 of about 100,000 words, 200 a second, 4 min left");
  }

  @Test
  void aDayOfLogIsAFewHundredPlainLines() {
    Progress progress = progress(Progress.Style.LOGGED, 0);
    for (now = 0; now < 86_400_000; now += 250) {
      progress.show(now / 1000);
    }
    assertThat(shown.toString().lines().count()).isBetween(280L, 330L);
    assertThat(shown.toString()).doesNotContain("\r").contains(" h ");
  }

  @Test
  void aTerminalGetsOneLineThatNeverFallsAndIsClearedAtTheEnd() {
    try (Progress progress = progress(Progress.Style.REDRAWN, 0)) {
      now = 1_000;
      progress.show(9_000);
      now = 2_000;
      progress.show(1_000);
    }
    assertThat(shown.toString()).doesNotContain("\n", "1,000 of").matches("(\r9% [^\r]+){2}\r +\r");
  }

  @Test
  void aDocumentCannotDriveTheTerminal() {
    assertThat(Terminal.safe("a\u001b[2Jb\nZoë")).isEqualTo("a [2Jb Zoë");
  }

  private Progress progress(Progress.Style style, long resumed) {
    return new Progress(new PrintWriter(shown), style, () -> now, resumed, 100_000);
  }
}
