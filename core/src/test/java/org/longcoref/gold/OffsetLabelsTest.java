package org.longcoref.gold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.text.LabelledDocument;

class OffsetLabelsTest {
  private static final String TEXT = "\"text\": \"😀 Zoë's aunt came. She hugged her.\"";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"clusters\": [[[2, 12], [19, 22]], [[2, 5], [30, 33]]]",
        "\"clusters\": [[[18, 23], [1, 11]], [[2, 5], [30, 33], [30, 33]]]",
        "\"clusters\": [[{\"start\": 2, \"end\": 12}, {\"start\": 19, \"end\": 22}], [[2, 5], [30, 33]], []]",
        "\"entities\": [{\"mentions\": [{\"begin\": 2, \"end\": 12}, [19, 22]]}, {\"mentions\": [[2, 5], [30, 33]]}]"
      })
  void everySpellingGivesTheSameMentions(String labels) {
    assertThat(described(read("{" + TEXT + ", " + labels + "}")))
        .containsExactly("null: Zoë's aunt, She", "null: Zoë, her");
  }

  @Test
  void doccanosRelationsJoinItsMentionsAndItsLabelsAreTypes() {
    String row =
        """
      {"id": 7, "text": "Ann saw Rome. She said she would stay.", "entities": [\
      {"id": 1, "label": "person", "start_offset": 0, "end_offset": 3}, {"id": 2, "label": "place", "start_offset": 8, "end_offset": 12},\
      {"id": 3, "label": "person", "start_offset": 14, "end_offset": 17}, {"id": 4, "label": "person", "start_offset": 23, "end_offset": 26}],\
      "relations": [{"from_id": 4, "to_id": 3}, {"from_id": 3, "to_id": 1}]}""";
    assertThat(described(read(row))).containsExactly("person: Ann, She, she", "place: Rome");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    "clusters": [[[2, 4], [19, 21], [30, 32]]] | 3 of the mentions' 6 edges fall inside words
    "clusters": [[[30, 99]]] | runs past it
    "clusters": [[[18, 19]]] | covers no word
    "clusters": [[[5, 2]]] | covers no word
    "clusters": [[2, 5]] | must be lists of [begin, end]
    "label": "happy" | must be lists of [begin, end]
    "entities": [{"id": 1, "start_offset": 2, "end_offset": 5}], "relations": [{"from_id": 1, "to_id": 2}] | does not join two
    """)
  void wrongOffsetsAreRefusedWithTheirLine(String labels, String complaint) {
    assertThatThrownBy(() -> read("{" + TEXT + ", " + labels + "}"))
        .isInstanceOf(MalformedLineException.class)
        .hasMessageContaining(complaint);
  }

  private static LabelledDocument read(String row) {
    List<LabelledDocument> read = new ArrayList<>();
    GoldFormat.JSONL.read(new BufferedReader(new StringReader(row)), "labels.jsonl", read::add);
    return read.get(0);
  }

  private static Stream<String> described(LabelledDocument labelled) {
    return labelled.entities().stream()
        .map(
            entity ->
                entity.type()
                    + ": "
                    + String.join(
                        ", ", entity.mentions().stream().map(labelled.document()::text).toList()));
  }
}
