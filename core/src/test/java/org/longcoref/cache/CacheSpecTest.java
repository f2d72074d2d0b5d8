package org.longcoref.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;

class CacheSpecTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "dual:25+25",
        "dual:0+5",
        "dual-lfirst:3+7",
        "lru:50",
        "lfu:1",
        "distance:1500",
        "unbounded"
      })
  void aCacheIsWrittenAsItWasRead(String spelling) {
    assertThat(CacheSpec.parse(spelling)).hasToString(spelling);
  }

  @Test
  void caseAndOuterSpacesDoNotMatter() {
    assertThat(CacheSpec.parse(" Dual:25+25 ")).isEqualTo(CacheSpec.DEFAULT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "dual",
        "dual:50",
        "lru",
        "lru:5+5",
        "lru:-1",
        "lru:99999999999",
        "unbounded:5",
        "fifo:5"
      })
  void aWrongSpellingIsRefusedWithTheRightOnes(String spelling) {
    assertThatThrownBy(() -> CacheSpec.parse(spelling))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("\"" + spelling + "\" is not a cache. Write one like dual:25+25");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lru:0", "dual:0+0", "distance:0"})
  void aCacheWithoutRoomIsRefused(String spelling) {
    assertThatThrownBy(() -> CacheSpec.parse(spelling)).hasMessageContaining("holds nothing");
  }

  @Test
  void optimalIsOnlyForReplay() {
    assertThat(CacheSpec.parseForReplay("optimal:50")).hasToString("optimal:50");
    assertThatThrownBy(() -> CacheSpec.parse("optimal:50"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("only simulate takes it");
  }
}
