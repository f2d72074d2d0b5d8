package org.longcoref.udf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.Device;
import org.longcoref.model.Precision;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.tables.TestSpark;
import org.longcoref.text.Splitter;

class AnnotatorTest {
  private static final List<String> TEXTS =
      IntStream.range(0, 40)
          .mapToObj(
              n -> ("Nora met " + n + " sailors. She thanked them, and they left. ").repeat(n % 7))
          .toList();

  private final JavaSparkContext spark =
      JavaSparkContext.fromSparkContext(TestSpark.session().sparkContext());

  @TempDir Path folder;

  @Test
  void manyPartitionsAndJobsShareOneLoad() throws IOException {
    Annotator annotator = annotator(1);
    int before = Annotator.modelLoads();
    clusters(annotator, 20);
    clusters(annotator.withThreads(2), 3);
    assertThat(Annotator.modelLoads() - before).isEqualTo(1);
  }

  @Test
  void clustersDoNotDependOnPartitioning() throws IOException {
    Annotator annotator = annotator(2);
    List<String> together = clusters(annotator, 1);
    assertThat(together).hasSameSizeAs(TEXTS).anyMatch(clusters -> clusters.contains("Span"));
    assertThat(clusters(annotator, 7)).isEqualTo(together);
    assertThat(clusters(annotator, TEXTS.size())).isEqualTo(together);
  }

  @Test
  void anIdleModelMakesWayForAnother() throws IOException {
    Annotator one = annotator(3);
    int before = Annotator.modelLoads();
    List<String> first = clusters(one, 2);
    clusters(annotator(4), 2);
    assertThat(clusters(one, 2)).isEqualTo(first);
    assertThat(Annotator.modelLoads() - before).isEqualTo(3);
  }

  @Test
  void aTaskMayUseTwoModelsAtOnce() throws IOException {
    Annotator one = annotator(5);
    Annotator other = annotator(6);
    List<Boolean> agree =
        spark
            .parallelize(TEXTS, 2)
            .mapPartitions(
                texts -> {
                  var first = one.annotate(texts, text -> Splitter.split("d", text), words -> {});
                  var second =
                      other.annotate(first, done -> Splitter.split("d", done.item()), words -> {});
                  List<Boolean> same = new ArrayList<>();
                  second.forEachRemaining(
                      done ->
                          same.add(
                              done.resolution().spans().equals(done.item().resolution().spans())));
                  return same.iterator();
                })
            .collect();
    assertThat(agree).hasSameSizeAs(TEXTS).containsOnly(true);
  }

  /** The same weights under a checksum that no other test has loaded. */
  private Annotator annotator(int variant) throws IOException {
    ModelFiles files = TinyModel.create(folder.resolve("model" + variant));
    Files.writeString(
        files.folder().resolve(ModelFiles.CONFIG), " ".repeat(variant), StandardOpenOption.APPEND);
    return new Annotator(
        ShippedModel.ship(spark.sc(), files),
        new ResolveOptions(CacheSpec.parse("dual:2+2"), true, 0),
        Device.CPU,
        Precision.FP32,
        0);
  }

  private List<String> clusters(Annotator annotator, int partitions) {
    return spark
        .parallelize(TEXTS, partitions)
        .mapPartitions(
            texts -> annotator.annotate(texts, text -> Splitter.split("d", text), words -> {}))
        .map(done -> done.resolution().spans().toString())
        .collect();
  }
}
