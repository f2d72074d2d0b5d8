package org.longcoref.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;
import org.longcoref.model.Longcoref;
import org.longcoref.model.TinyModel;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.tables.TestSpark;
import org.longcoref.text.Turn;

class CorefTransformerTest {
  @TempDir static Path folder;
  private static SparkSession spark;
  private static Dataset<Row> posts;

  @BeforeAll
  static void makeModelAndPosts() {
    TinyModel.create(folder.resolve("model"));
    spark = TestSpark.session();
    posts =
        spark.sql(
            """
            SELECT id, body, map('k', array(1.50)) AS `odd.name`, TIMESTAMP '2024-02-01 03:04:05' AS at
            FROM VALUES (1, repeat('😀 Zoë met André at the mill. She thanked him. ', 9)), (2, NULL), (3, '')
            AS t(id, body)
            """);
  }

  @Test
  void rowsKeepTheirColumnsAndGainTheirClusters() {
    Dataset<Row> resolved = transformer().transform(posts);

    assertThat(resolved.schema()).isEqualTo(transformer().transformSchema(posts.schema()));
    assertThat(resolved.drop("clusters").collectAsList()).isEqualTo(posts.collectAsList());
    List<Row> rows = resolved.select("clusters").collectAsList();
    assertThat(rows.get(0).getList(0)).isNotEmpty();
    assertThat(rows.get(1).isNullAt(0)).isTrue();
    assertThat(rows.get(2).getList(0)).isEmpty();
  }

  @Test
  void offsetsAreThoseOfSparksSubstring() {
    List<Row> mentions =
        transformer()
            .transform(posts)
            .selectExpr("body", "explode(flatten(clusters.mentions)) AS m")
            .selectExpr("m.text", "substring(body, m.begin + 1, m.end - m.begin)")
            .collectAsList();

    assertThat(mentions)
        .isNotEmpty()
        .allSatisfy(row -> assertThat(row.get(1)).isEqualTo(row.get(0)));
  }

  @Test
  void aTextPastTheLimitFailsTheJobUnlessThereIsAnErrorColumn() {
    Dataset<Row> texts =
        spark.range(0, 2, 1, 1).selectExpr("repeat('a ', if(id = 0, 5000001, 1)) AS body");

    assertThatThrownBy(() -> transformer().transform(texts).count())
        .hasMessageContainingAll("the limit is 5,000,000", "errorCol");
    assertThat(
            transformer()
                .setErrorCol("why")
                .transform(texts)
                .selectExpr("clusters IS NULL", "why LIKE '%the limit is 5,000,000%'")
                .collectAsList())
        .extracting(row -> row.mkString(" "))
        .containsExactly("true true", "false null");
  }

  @Test
  void nestedTurnsAreRewrittenWithTheirSpeakersAsPlainJavaDoes() {
    Dataset<Row> calls =
        spark.sql(
            "SELECT named_struct('turns', array(named_struct('who', 'Ada', 'said', 'I fixed the gate.'), named_struct('who', 'Ben', 'said', 'I owe you.'))) AS call");

    Row row =
        new CorefTransformer()
            .setModel("fast")
            .setInputCol("call.turns.said")
            .setSpeakersCol("call.turns.who")
            .setNameSpeakers(true)
            .setResolvedCol("resolved")
            .setEditsCol("edits")
            .transform(calls)
            .selectExpr("resolved", "edits[0].replacement")
            .first();

    assertThat(row.mkString("|")).isEqualTo("Ada fixed the gate.\n\nBen owes Ada.|Ada");
    try (Longcoref coref = Longcoref.load("fast")) {
      assertThat(
              coref
                  .rewrite(
                      "I fixed the gate.\n\nI owe you.",
                      List.of(new Turn(0, "Ada"), new Turn(19, "Ben")),
                      new RewriteOptions(
                          RewriteOptions.DEFAULT.minConfidence(), false, false, true))
                  .text())
          .isEqualTo(row.getString(0));
    }
  }

  @Test
  void aSavedPipelineKeepsItsSettings() throws IOException {
    CorefTransformer stage =
        transformer().setOutputCol("who").setCache("lru:1").setRecall(false).setCandidates(0.4);
    String saved = folder.resolve("pipeline").toString();
    new Pipeline().setStages(new PipelineStage[] {stage}).fit(posts).save(saved);

    PipelineModel loaded = PipelineModel.load(saved);

    assertThat(loaded.stages()[0].explainParams()).isEqualTo(stage.explainParams());
    assertThat(loaded.transform(posts).collectAsList())
        .isEqualTo(stage.transform(posts).collectAsList())
        .isNotEqualTo(transformer().transform(posts).collectAsList());
  }

  @Test
  void aWrongColumnOrSettingIsExplainedBeforeAnyWork() {
    assertRefused(transformer().setInputCol("text"), "Its columns are: id, body, odd.name, at.");
    assertRefused(transformer().setInputCol("id"), "holds int, not strings");
    assertRefused(transformer().setOutputCol("ID"), "already has a column \"ID\"");
    assertRefused(transformer().setDevice("tpu"), "device is \"tpu\". Give auto, cpu or gpu.");
    assertRefused(transformer().setCandidates(2), "from 0 to 1");
    assertRefused(transformer().setCache("duel:2+2"), "duel:2+2");
    assertRefused(transformer().setModel("nowhere"), "no model \"nowhere\"");
  }

  private static void assertRefused(CorefTransformer transformer, String words) {
    assertThatThrownBy(() -> transformer.transform(posts))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(words);
  }

  private static CorefTransformer transformer() {
    return new CorefTransformer()
        .setInputCol("body")
        .setModel(folder.resolve("model").toString())
        .setPrecision("fp32");
  }
}
