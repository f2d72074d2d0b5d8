package org.longcoref.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void aDocumentCannotDriveTheTerminal() {
    assertThat(Terminal.safe("a\u001b[2Jb\nZoë")).isEqualTo("a [2Jb Zoë");
  }

  @Test
  void aNameIsShortenedToOneLineOfWholeCharacters() {
    assertThat(Terminal.shortened("Ann \r\n Hale", 8)).isEqualTo("Ann Hale");
    assertThat(Terminal.shortened("😀".repeat(9), 8)).isEqualTo("😀".repeat(5) + "...");
  }
}
