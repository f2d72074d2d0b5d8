package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateCommandTest {
  private static final String WORDS = "{\"sentences\": [[\"Ann\", \"Bob\", \"she\", \"he\"]], ";

  private Path gold;

  @BeforeEach
  void writeTwoEntitiesThatTakeTurns(@TempDir Path folder) throws IOException {
    gold = folder.resolve("gold.jsonl");
    Files.writeString(gold, WORDS + "\"clusters\": [[[0,0],[2,2]], [[1,1],[3,3]]]}");
  }

  @Test
  void eachCacheGetsARowInTheOrderGiven() {
    assertThat(
            Cli.run("simulate", gold, "--cache", "lru:1,optimal:1", "--cache", "unbounded").out())
        .isEqualToNormalizingNewlines(
            """
            Cache      Mentions  Misses  Miss %
            lru:1             4       2   50.00
            optimal:1         4       1   25.00
            unbounded         4       0    0.00
            """);
  }

  @Test
  void paddingCountsAmongTheMentionsInJson() {
    assertThat(
            Cli.run("simulate", gold, "--cache", "lru:1,dual:9+9", "--pad", 2, "--json")
                .out()
                .lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith(
                        "{\"cache\":\"lru:1\",\"mentions\":8,\"misses\":2,\"miss_percent\":25.0"),
            line -> assertThat(line).contains("\"misses\":0", "\"global_hits\":2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--cache | lru:5,arc:5 | \"arc:5\" is not a cache",
        "--cache | ,           | --cache names no cache",
        "--pad   | -1          | Give a number from 0 to 10",
        "--pad   | NaN         | Give a number from 0 to 10",
        "--pad   | 1e9         | Give a number from 0 to 10",
      })
  void aWrongFlagIsRefusedBeforeAnythingIsPrinted(String flag, String value, String message) {
    Cli run = Cli.run("simulate", gold, flag, value, "--json");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void aCorpusWithoutLabelsIsRefused() throws IOException {
    Files.writeString(gold, WORDS + "\"clusters\": []}");

    assertThat(Cli.run("simulate", gold).err()).contains("marks no mentions");
  }
}
