package org.longcoref.export;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
  @ParameterizedTest
  @CsvSource({
    "emma.txt, emma",
    "novels/Zoë [1].TXT, novels_Zoe_1",
    "rows.jsonl:7, rows.jsonl_7",
    "../../notes, notes",
    "_draft, draft",
    "'', document",
    "樋口, document",
    "Index, document_Index",
    "nul.tar, document_nul.tar"
  })
  void anIdStaysReadable(String id, String stem) {
    assertThat(FileNames.stem(id)).isEqualTo(stem);
  }

  @Property(seed = "6")
  void anyIdGivesAShortPlainName(@ForAll String id) {
    assertThat(FileNames.stem(id + "x".repeat(id.length()))).matches("[A-Za-z0-9][\\w.-]{0,110}");
    assertThat(FileNames.stem(id)).matches("[A-Za-z0-9][\\w.-]{0,110}");
  }
}
