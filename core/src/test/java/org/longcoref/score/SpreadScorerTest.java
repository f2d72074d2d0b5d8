package org.longcoref.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.longcoref.text.Span;

class SpreadScorerTest {
  @Test
  void aSplitEntityIsChargedToItsOwnBandAlone() {
    JsonNode bands =
        new SpreadScorer(ScoreOptions.DEFAULT)
            .add(
                List.of(at(0, 99), at(1, 2, 5000, 5001), at(7)),
                List.of(at(0, 99), at(1, 2), at(5000, 5001), at(7)))
            .toJson();

    assertThat(bands).hasSize(2);
    assertThat(bands.get(0))
        .hasToString("{\"least\":0,\"most\":99,\"entities\":1,\"conll\":100.0}");
    assertThat(bands.get(1).get("least").asInt()).isEqualTo(3000);
    assertThat(bands.get(1).has("most")).isFalse();
    assertThat(bands.get(1).get("conll").asDouble())
        .isCloseTo((80 + 200.0 / 3 + 400.0 / 9) / 3, within(1e-9));
  }

  private static List<Span> at(int... words) {
    return IntStream.of(words).mapToObj(word -> new Span(word, word)).toList();
  }
}
