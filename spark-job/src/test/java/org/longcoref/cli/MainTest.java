package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          annotate a --ouput b                    | has no flag --ouput. Did you mean --output?
          annotate a -output b                    | Did you mean --output?
          annotate a --output b --text_column=c   | Did you mean --text-column?
          annotate a --output b --no-recal        | Did you mean --no-recall?
          annotate a --output b --zzzzzz          | See `longcoref annotate --help`.
          anotate a --output b                    | has no command "anotate". Did you mean annotate?
          annotate a                              | --output
          annotate a --output b --output c        | --output is given twice
          annotate a --output b --device tpu      | 'tpu'
          annotate a --output b --limit 0         | --limit 0 is too small
          annotate a --output b --cache big       | big
          annotate a --output b --master local2   | local2 is not a Spark master
          annotate a --output b --candidates 40   | --candidates 40.0 is out of range
          """)
  void aWrongCallGetsOneLineAndStatusTwo(String call, String message) {
    Cli run = Cli.run((Object[]) call.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).hasLineCount(1);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void theVersionIsTheBuilds() {
    assertThat(Cli.run("--version").out()).matches("longcoref \\d+\\.\\d+\\.\\d+\\S*\\R");
  }

  @Test
  void noArgumentsShowTheCommands() {
    Cli run = Cli.run();
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("annotate", "Example");
  }
}
