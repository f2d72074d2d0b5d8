package org.longcoref.mention;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class SpeakerLabelsTest {
  @Test
  void labelsAreFoundWithOrWithoutStampsAndMarkup() {
    assertThat(labels("Ada: I fixed it. Ada did.\nBen Wu: You did?"))
        .containsExactly("Ada", "Ben Wu");
    assertThat(labels("[09:14] **Dr. Wu (standing):** Are you well?\n[09:15] **Ada:** I am."))
        .containsExactly("Dr. Wu", "Ada");
  }

  @Test
  void proseHasNone() {
    assertThat(labels("Ada: that was her name.")).isEmpty();
  }

  private static List<String> labels(String text) {
    Document document = Splitter.split("d", text);
    return SpeakerLabels.in(document, new Span(0, document.wordCount() - 1)).stream()
        .map(document::text)
        .toList();
  }
}
