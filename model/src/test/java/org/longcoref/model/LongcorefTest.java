package org.longcoref.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;

class LongcorefTest {
  private static final String TEXT =
      "😀 Zoë met André at the mill. She thanked him for the flour. ".repeat(5);

  @TempDir static Path folder;

  @BeforeAll
  static void makeModel() {
    TinyModel.create(folder);
  }

  @Test
  void offsetsCutMentionsOutOfAJavaString() {
    try (Longcoref coref = Longcoref.load(folder.toString())) {
      assertThat(coref.resolve(TEXT))
          .flatExtracting(Longcoref.Entity::mentions)
          .isNotEmpty()
          .allSatisfy(
              one -> assertThat(TEXT.substring(one.begin(), one.end())).isEqualTo(one.text()));
    }
  }

  @Test
  void textsResolveTogetherAsTheyDoAlone() {
    try (Longcoref coref = Longcoref.load(folder.toString(), "lru:5", Device.CPU, Precision.FP32)) {
      assertThat(coref.resolveAll(List.of("", TEXT)))
          .containsExactly(List.of(), coref.resolve(TEXT));
      assertThat(coref.resolveAll(List.of())).isEmpty();
    }
  }

  @Test
  void misuseIsExplained() {
    assertThatThrownBy(() -> Longcoref.load("litrary"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a bundled model: ");

    Longcoref coref = Longcoref.load(folder.toString());
    assertThatThrownBy(() -> coref.resolve("a ".repeat(WordLimit.MOST + 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the limit is 5,000,000");
    assertThatThrownBy(() -> coref.resolve(null)).hasMessage("text is null");
    coref.close();
    coref.close();
    assertThatThrownBy(() -> coref.resolve(TEXT)).hasMessageContaining("is closed");
  }
}
