package org.longcoref.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.junit.jupiter.api.Test;
import org.longcoref.cast.Identity;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.resolve.Resolution.Outcome;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class RowsTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("😀", "Zoë", "𝒜b", " ", "  ", ". ", "\n", "Ada: ", "\nBen: ", "can't")
        .list()
        .ofMaxSize(30)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "11", tries = 300)
  void aDocumentComesBackFromItsRow(@ForAll("texts") String text) {
    Document document = Splitter.split("d", text);
    Document back =
        DocumentRows.toDocument(asSparkGivesIt(DocumentRows.toRow(document, "source", 7)));
    assertThat(back).usingRecursiveComparison().isEqualTo(document);
  }

  @Property(seed = "12", tries = 300)
  void wordOffsetsAreCodePoints(@ForAll("texts") String text) {
    Document document = Splitter.split("d", text);
    Row row = asSparkGivesIt(DocumentRows.toRow(document, "source", 7));
    List<Integer> begins = row.getList(4);
    List<Integer> ends = row.getList(5);
    int[] points = text.codePoints().toArray();
    IntStream.range(0, document.wordCount())
        .forEach(
            word ->
                assertThat(new String(points, begins.get(word), ends.get(word) - begins.get(word)))
                    .isEqualTo(document.word(word)));
  }

  @Test
  void aClusterComesBackThroughSpark() {
    Document document = Splitter.split("d", "😀 Zoë met André. She thanked him.");
    Cluster cluster =
        new Cluster(
            3,
            Identity.named("Zoë"),
            null,
            List.of(
                new Mention(new Span(1, 1), Kind.NAME, 2.5f, null, Outcome.NEW, 1, 0.75f),
                new Mention(new Span(5, 5), Kind.PRONOUN, 1.5f, 0.5f, Outcome.LOCAL, null, null)),
            List.of(6));
    Row row =
        TestSpark.session()
            .createDataFrame(List.of(ClusterRows.toRow(document, cluster)), Table.CLUSTERS.schema())
            .first();
    assertThat(ClusterRows.toCluster(row)).isEqualTo(cluster);
    Row she = row.<Row>getList(row.fieldIndex("mentions")).get(1);
    assertThat(List.<Object>of(she.getAs("begin"), she.getAs("end"), she.getAs("text")))
        .containsExactly(17, 20, "She");
  }

  private static Row asSparkGivesIt(Row row) {
    Object internal = CatalystTypeConverters.createToCatalystConverter(row.schema()).apply(row);
    return (Row) CatalystTypeConverters.convertToScala(internal, row.schema());
  }
}
