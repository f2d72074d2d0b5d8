package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.model.Longcoref;
import org.longcoref.released.Release;
import org.longcoref.tables.TestSpark;
import org.longcoref.udf.CorefTransformer;

/** Speakers and the cast, from the default model to each table and export. */
class StoryTest {
  private static final String STORY =
      """
      Nora Hale came home late. Her brother Tom had waited up, and he was cross.

      “Where have you been?” asked Tom.

      “I missed the ferry,” said Nora, “and I walked.”

      “You might have called me, Nora.”

      Miss Hale laughed at him. The Owl & <Co> said nothing.""";

  @TempDir static Path folder;
  private static Path story;
  private static Path out;

  @BeforeAll
  static void annotate() throws IOException {
    TestSpark.session();
    story = Files.writeString(folder.resolve("story.txt"), STORY);
    out = folder.resolve("out");
    assertThat(Cli.run("annotate", story, "--output", out).out()).contains("4 quotations");
  }

  @Test
  void theTableSaysWhoSpeaksToWhom() {
    assertThat(
            Runs.query(
                out,
                """
        select speech_id, text[q.begin + 1:q.begin + 6], s.gender, a.gender from quotations q join documents using (doc_id)
        join clusters s on s.cluster_id = speaker_cluster_id join clusters a on a.cluster_id = addressee_cluster_id order by q.begin"""))
        .containsExactly(
            "0|“Where|he|she", "1|“I mis|she|he", "1|“and I|she|he", "2|“You m|he|she");
    assertThat(Cli.run("export", out, "--to", "jsonl", "--output", "-").out())
        .containsPattern("\"quotations\":\\[\\{\"begin\":76,.*\"speaker_cluster_id\":\\d");
    assertThat(Cli.run("stats", out).out()).containsPattern("Who speaks most: .*Tom.*Nora");
  }

  @Test
  void theNetworkIsGraphMl() throws Exception {
    Path file = folder.resolve("network.graphml");
    Cli.run("export", out, "--to", "network", "--output", file);

    var graph = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());

    assertThat(
            XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                    "//edge[data[@key='speeches'] = 3]/@source = //node[starts-with(data[@key='label'], 'Nora')]/@id",
                    graph))
        .isEqualTo("true");
  }

  @Test
  void anEditedCastCorrectsTheRunAndAChangedOneIsNotResumed() throws IOException {
    Path cast = folder.resolve("cast.csv");
    Cli.run("export", out, "--to", "cast", "--output", cast);
    List<String> rows = Files.readAllLines(cast);
    assertThat(rows.get(1)).startsWith("story.txt,Nora").endsWith(",she");
    Files.write(
        cast,
        List.of(rows.get(0), "story.txt,Eleanor,Nora|Nora Hale,she", ",Miss Hale,,", ",Zeb,,"));
    Path corrected = folder.resolve("corrected");

    Cli run = Cli.run("annotate", story, "--cast", cast, "--output", corrected);

    assertThat(run.err()).contains("1 row of the cast matched nothing: Zeb (row 4).");
    assertThat(
            Runs.query(
                corrected,
                "select name, aliases::varchar from clusters where gender = 'she' order by 1"))
        .containsExactly("Eleanor|[Nora, Nora Hale]", "Miss Hale|[]");
    Files.write(cast, rows);
    assertThat(Cli.run("annotate", story, "--cast", cast, "--output", corrected).err())
        .contains("the --cast has changed");
  }

  @Test
  void bothLibrariesGiveQuotationsAndTakeACast() throws IOException {
    Path cast =
        Files.writeString(folder.resolve("library.csv"), "name,aliases\nEleanor,Nora\nZeb,\n");

    Row row =
        new CorefTransformer()
            .setCast(cast.toString())
            .setQuotationsCol("said")
            .transform(TestSpark.session().range(1).select(functions.lit(STORY).as("text")))
            .selectExpr("clusters[said[1].speaker_cluster_id].name")
            .first();

    assertThat(row.getString(0)).isEqualTo("Eleanor");
    try (Longcoref coref = Longcoref.load()) {
      Longcoref.Analysis analysis = coref.analyze(STORY, cast);
      assertThat(analysis.quotations().get(1).text()).isEqualTo("“I missed the ferry,”");
      assertThat(analysis.quotations().get(1).speaker().name()).isEqualTo("Eleanor");
      assertThat(analysis.unmatched()).containsExactly("Zeb");
    }
  }

  @Test
  void aRunOfTheFirstReleaseStillHasACastAndSaysWhatItLacks() {
    Cli run = Cli.run("export", Release.FOLDER.resolve("output"), "--to", "cast", "--output", "-");

    assertThat(run.out()).contains("letter,Zoë");
    assertThat(run.err()).contains("older than the quotations table");
  }
}
