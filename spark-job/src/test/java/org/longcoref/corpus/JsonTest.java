package org.longcoref.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.longcoref.corpus.Reading.brief;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** The samples write ' for ". */
class JsonTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':'007','text':'Hi'}\n{'id':1.50,'text':'Bye'}",
        "\r\n{'ID':'007','Text':'Hi'},\r\n \r\n\uFEFF{'id':1.50,'text':'Bye','x':NaN}\r\n",
        "[{'id':'007','text':'Hi'},{'id':1.50,'text':'Bye'}]",
        "[\n  {'id':'007','text':'Hi'},\n  {'id':1.50,'text':'Bye'},\n]\n",
        "{\n  'id':'007',\n  'text':'Hi'\n}\n{\n  'id':1.50,\n  'text':'Bye'\n}\n",
        "{ \n  'data' :\n  [ {'id':'007','text':'Hi'}\n  , {'id':1.50,'text':'Bye'} ] }",
        "{ \r\n\t'id':'007', \r\n\t'text':'Hi' }\r\n{ \r\n\t'id':1.50, 'text':'Bye' }",
        "{'count':2,'data':[{'id':'007','text':'Hi'},{'id':1.50,'text':'Bye'}]}",
        "{'data':[\n {'id':'007','text':'Hi'},\n {'id':1.50,'text':'Bye'}]}"
      })
  void everyLayoutGivesTheSameRowsWhateverTheFileIsCalled(String content) throws IOException {
    assertThat(brief(read("a.json", content))).containsExactly("007=Hi", "1.50=Bye");
    assertThat(brief(read("part-00000", content))).containsExactly("007=Hi", "1.50=Bye");
  }

  @Test
  void badRowsAreRejectedWithTheirLinesAndTheRestGoOn() throws IOException {
    List<InputRecord> records =
        read(
            "a.jsonl",
            """
            {'id':1,'text':'cut sh
            {'id':12345678901234567890,'text':'Hi'}

            {'id':'n','text':null}
            {'id':'m'}
            {'text':7}
            [1]
            {'text':'a'}{'text':'b'}
            {'text':%s}
            {'id':null,'text':''}
            """
                .formatted("[".repeat(100_000)));

    assertThat(brief(records))
        .containsExactly(
            "a.jsonl:1!broken_row",
            "12345678901234567890=Hi",
            "n!null_text",
            "m!missing_column",
            "a.jsonl:6!broken_row",
            "a.jsonl:7!broken_row",
            "a.jsonl:8!broken_row",
            "a.jsonl:9!too_large",
            "a.jsonl:10=");
    assertThat(records.get(2).source()).isEqualTo(folder + "/a.jsonl:4");
    assertThat(records.get(0).message()).startsWith(folder + "/a.jsonl:1 is not valid JSON: ");
    assertThat(records.get(7).message()).contains("100 levels of nesting");
    assertThat(records)
        .extracting(InputRecord::message)
        .noneMatch(m -> m != null && m.contains("jackson"));
  }

  @Test
  void anArrayKeepsWhatCameBeforeItsDamage() throws IOException {
    List<InputRecord> records = read("a.json", "[{'text':'a'},{'text':'b'},null,\n{'text':'c");

    assertThat(brief(records))
        .containsExactly(
            "a.json:1=a", "a.json:1#2=b", "a.json:1#3!broken_row", "a.json:2!damaged_file");
    assertThat(records.get(3).message()).endsWith("The rest of the file is not read.");
  }

  @Test
  void nestedFieldsAreNamedWithDots() throws IOException {
    String rows = "{'meta':{'key':7},'post':{'body':'Hi'}}\n{'meta.key':8,'post.body':'Bye'}";

    assertThatThrownBy(() -> read("a.jsonl", rows))
        .isInstanceOf(BadInputException.class)
        .hasMessageEndingWith("Its columns are: meta.key, post.body. Name one with --text-column.");
    assertThat(brief(read("a.jsonl", rows, "--id-column=meta.key", "--text-column=post.body")))
        .containsExactly("7=Hi", "8=Bye");
  }

  @Test
  void speakersComeFromAFieldAListOrTheTurns() throws IOException {
    assertThat(speakers("{'text':'I left. I ran.','speaker':'Ada'}")).containsExactly("Ada", "Ada");
    assertThat(speakers("{'text':['I left','You did?'],'by':['Ada',null]}", "--speaker-column=by"))
        .containsExactly("Ada", "");
    assertThat(
            speakers(
                "{'turns':[{'speaker':'Ada','text':'😀 Hi'},{'speaker':2,'text':'Bye'}]}",
                "--text-column=turns.text"))
        .containsExactly("Ada", "2");
    assertThat(
            read("a.jsonl", "{'text':'Hi','by':['A','B']}", "--speaker-column=by").get(0).message())
        .contains("2 speakers for 1 texts");
  }

  @Test
  void sentencesKeepTheirWordsWithOrWithoutLabels() throws IOException {
    List<InputRecord> records =
        read(
            "a.jsonl",
            """
            {'doc_key':'d','sentences':[['Mr.Li','left'],['He']],'clusters':[[[0,0],[2,2]]],'speakers':['A','B']}
            {'sentences':[['New York']]}
            {'id':'x','sentences':[['a']],'clusters':[[[0,5]]]}
            """);

    assertThat(brief(records))
        .containsExactly("d=Mr.Li left He", "a.jsonl:2=New York", "x!broken_row");
    LabelledDocument labelled = records.get(0).toDocument();
    assertThat(labelled.clusters()).containsExactly(List.of(new Span(0, 0), new Span(2, 2)));
    assertThat(labelled.document().speakers()).containsExactly("A", "B");
    assertThat(records.get(1).toDocument().document().wordCount()).isOne();
    assertThat(records.get(1).toDocument().entities()).isEmpty();
    assertThat(records.get(2).message()).contains("a.jsonl:3 is malformed: the mention [0, 5]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':{'0':1,'1':2},'text':{'0':'Hi','1':'Bye'}}",
        "{'id':[1,2],'text':['Hi','Bye']}"
      })
  void aTableLaidOutByColumnIsCalledThat(String content) {
    assertThatThrownBy(() -> read("a.json", content))
        .hasMessageContainingAll("by column", "orient=\"records\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n "})
  void aWrapperPastTheLimitIsAdvisedToBecomeJsonLines(String gap) throws IOException {
    String documents =
        String.join("," + gap, Collections.nCopies(52, "{'text':'" + "a".repeat(1_000_000) + "'}"));

    assertThat(read("a.json", "{'data':[" + gap + documents + "]}"))
        .singleElement()
        .extracting(InputRecord::message)
        .asString()
        .contains("save them as JSON Lines");
  }

  @Test
  void idsThatDifferInALoneSurrogateStayDifferent() throws IOException {
    assertThat(
            brief(
                read(
                    "a.jsonl",
                    "{'id':'a\\ud83d','text':''}\n{'id':'a\\ud83e','text':''}\n{'id':'😀','text':''}")))
        .containsExactly("a\\ud83d=", "a\\ud83e=", "😀=");
  }

  private List<String> speakers(String row, String... flags) throws IOException {
    return read("a.jsonl", row, flags).get(0).toDocument().document().speakers();
  }

  private List<InputRecord> read(String name, String content, String... flags) throws IOException {
    return Reading.read(Reading.write(folder, name, content.replace('\'', '"')), flags);
  }
}
