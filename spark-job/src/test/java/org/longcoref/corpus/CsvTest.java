package org.longcoref.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.longcoref.corpus.Reading.brief;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;

class CsvTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,text\n007,\"Hi, Al\"\n1.50,Bye",
        "ID;Text\r\n007;Hi, Al\r\n1.50;Bye\r\n",
        "id\ttext\r007\tHi, Al\r1.50\tBye\r",
        "id|text\n007|Hi, Al\n1.50|Bye\n",
        "sep=;\nid;text\n007;Hi, Al\n1.50;Bye\n",
        "Text,\nExported by,Ann\n,\n\" Id \",\"TEXT\"\n\n\"007\",\"Hi, Al\"\n,\n1.50,Bye,,\n",
        ",Doc ID,text\n0,007, \"Hi, Al\"\n1,1.50,Bye\n",
        "id,text\n007,\"Hi, Al\"\nid,text\n1.50,Bye\n"
      })
  void everyWayOfSavingATableGivesTheSameRows(String content) throws IOException {
    assertThat(brief(read("a.csv", content))).containsExactly("007=Hi, Al", "1.50=Bye");
  }

  @Test
  void aRowWithNoIdIsNamedByItsFirstLine() throws IOException {
    assertThat(brief(read("a.csv", "n,text\n1,\"One\r\n\r\n\"\"two\"\"\"\n\n2,\n3\n")))
        .containsExactly("a.csv:2=One\r\n\r\n\"two\"", "a.csv:6=", "a.csv:7!null_text");
  }

  @Test
  void aSingleColumnIsNotSplitAtItsCommas() throws IOException {
    assertThat(brief(read("a.csv", "text\nHi, Al\n\"Bye, Al\"\n")))
        .containsExactly("a.csv:2=Hi, Al", "a.csv:3=Bye, Al");
  }

  @Test
  void aBrokenRowCostsOnlyItself() throws IOException {
    List<InputRecord> records =
        read("a.csv", "id,text\n1,\"Never closed\n2,\"Fine\"\n3,a,b\n4,End");

    assertThat(brief(records))
        .containsExactly("a.csv:2!broken_row", "2=Fine", "a.csv:4!broken_row", "4=End");
    assertThat(records.get(0).message()).startsWith(folder + "/a.csv:2 has a quoted cell");
    assertThat(records.get(2).message()).contains("has 3 cells for 2 columns");
  }

  @Test
  void quotationMarksInUnquotedTsvStayText() throws IOException {
    assertThat(brief(read("a.tsv", "id\ttext\n1\t\"Go,\" I said.\n2\t\"Wait\n3\tfor me.\"\n")))
        .containsExactly("1=\"Go,\" I said.", "2=\"Wait", "3=for me.\"");
  }

  @Test
  void aMissingColumnIsRefusedWithTheColumnsAndTheFlag() {
    String table = "Reviews\nkey;body;kind\n1;Hi;text\n";

    assertThatThrownBy(() -> read("a.csv", table))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(
            folder
                + "/a.csv has no column \"text\". Its columns are: key, body, kind. Name one with --text-column.");
    assertThatThrownBy(() -> read("a.csv", table, "--text-column=body", "--id-column=name"))
        .hasMessageContaining("no column \"name\"")
        .hasMessageEndingWith("--id-column.");
    assertThatThrownBy(() -> read("a.csv", "text,text\na,b\n"))
        .hasMessageContaining("two columns named \"text\"");
  }

  @Test
  void flagsSettleAnOddSeparatorAndAMissingHeader() throws IOException {
    assertThatThrownBy(() -> read("a.csv", "id^text\n1^Hi\n")).hasMessageContaining("--separator");
    assertThat(brief(read("a.csv", "id^text\n1^Hi\n", "--separator=^"))).containsExactly("1=Hi");

    assertThatThrownBy(() -> read("a.csv", "1,Hi\n")).hasMessageContaining("--no-header");
    assertThat(brief(read("a.csv", "1,Hi\n", "--no-header", "--id-column=1", "--text-column=2")))
        .containsExactly("1=Hi");
  }

  @Test
  void turnsThatShareAnIdMakeADialogue() throws IOException {
    String table = "id,who,text\nc1,Ada,I fixed it\nc1,Ben,You did? I'm glad.\nc2,Cy,Hello.\n";

    List<InputRecord> records = read("a.csv", table, "--turns", "--speaker-column=who");

    assertThat(brief(records)).containsExactly("c1=I fixed it\n\nYou did? I'm glad.", "c2=Hello.");
    assertThat(records.get(0).toDocument().document().speakers())
        .containsExactly("Ada", "Ben", "Ben");
    assertThat(brief(read("a.csv", "speaker,text\nAda,Hi\nBen,Bye", "--turns")))
        .containsExactly("a.csv=Hi\n\nBye");
  }

  @Test
  void backslashEscapesAreReadOnlyWhenAskedFor() throws IOException {
    String table = "id,text\n1,\"Ann said \\\"go\\\".\nThen, she left \\\\\"\n2,Bye\n";

    assertThat(brief(read("a.csv", table))).containsExactly("a.csv!wrong_quoting");
    assertThat(brief(read("a.csv", table, "--quoting=backslash")))
        .containsExactly("1=Ann said \"go\".\nThen, she left \\", "2=Bye");
  }

  @Test
  void theLaterLinesOfABrokenCellBecomeNoDocuments() throws IOException {
    List<InputRecord> records =
        read("a.csv", "id,text\n1,\"Ann said \"go\".\nSo, she did.\nThen, she left.\"\n2,Bye\n");

    assertThat(brief(records)).containsExactly("a.csv:2!broken_row", "2=Bye");
    assertThat(records.get(0).message()).endsWith("The row reaches to line 4.");
  }

  @Test
  void rowsOfTsvThatBeginWithTheirTextAreNotJoined() throws IOException {
    String table = "text\tid\n\"Wait\t1\nhere\t2\nfor me.\"\t3\n\"Two\nlines\"\t4\n";

    assertThat(brief(read("a.tsv", table)))
        .containsExactly("1=\"Wait", "2=here", "3=for me.\"", "4=Two\nlines");
    assertThat(brief(read("a.tsv", "text\tid\n\"Go\"\t1\n", "--quoting=none")))
        .containsExactly("1=\"Go\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 51})
  void aQuotedCellPastTheLimitIsOneError(int lines) throws IOException {
    String cell = ("a".repeat(51_000_000 / lines) + "\n").repeat(lines);

    assertThat(brief(read("a.csv", "id,text\n1,\"" + cell + "Then, she left.\"\n2,Bye\n")))
        .hasSize(2)
        .satisfiesExactly(
            first -> assertThat(first).endsWith("!too_large"),
            second -> assertThat(second).isEqualTo("2=Bye"));
  }

  private List<InputRecord> read(String name, String content, String... flags) throws IOException {
    return Reading.read(Reading.write(folder, name, content), flags);
  }
}
