package org.longcoref.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.Writer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.Corpora;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;

class BundledAnswersTest {
  @ParameterizedTest
  @ValueSource(strings = {"general", "literary", "general-fast", "fast"})
  void eachBundledModelGivesItsKnownAnswerAndLinksAPlainText(String name) {
    // Like the other tests of real encoders, this spares a bare checkout their download.
    Corpora.path("litbank");
    ModelFiles files = ModelLocator.locate(name, new PrintWriter(Writer.nullWriter()));
    KnownAnswer recorded = KnownAnswer.recordedIn(files.config()).orElseThrow();
    assertThat(recorded.askAgain(files)).isEqualTo(recorded);

    try (Longcoref coref = Longcoref.load(name)) {
      assertThat(coref.resolve("Nora met Omar. She thanked him."))
          .map(entity -> entity.mentions().stream().map(Longcoref.Mention::text).toList())
          .map(texts -> String.join(" ", texts))
          .containsExactly("Nora She", "Omar him");
    }
  }
}
