package org.longcoref.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.model.TinyModel;
import org.longcoref.tables.Table;

class Spark4IT {
  /** In one JVM, to save time. */
  private static final String THE_REST =
      """
      import runpy
      from pyspark.sql import SparkSession

      spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 1).getOrCreate()
      print("Spark", spark.version)
      java = spark.sparkContext._gateway
      said = java.jvm.java.io.PrintWriter(java.jvm.System.err, True)
      for command in "stats out", "export out --to jsonl --output all.jsonl":
          words = java.new_array(java.jvm.String, len(command.split()))
          words[:] = command.split()
          assert java.jvm.org.longcoref.cli.Main.run(said, said, words) == 0
      runpy.run_path(r"%s/examples/pipeline.py", run_name="__main__")
      """;

  @Test
  void theSameJarAnnotatesReportsExportsAndTransforms(@TempDir Path folder) throws Exception {
    Path jar = SparkInstall.jar();
    Path model = TinyModel.create(folder.resolve("model")).folder();
    Path corpus = Runs.corpus(folder.resolve("in.jsonl"), 4);
    Path script =
        Files.writeString(
            folder.resolve("rest.py"), THE_REST.formatted(Corpora.root().toAbsolutePath()));

    assertThat(
            submit(
                folder,
                jar,
                "annotate",
                corpus,
                "--where",
                "id > 0 AND id != 2",
                "--model",
                model,
                "--output",
                "out"))
        .contains("Annotated 2 documents");
    assertThat(submit(folder, "--jars", jar, "--py-files", jar, script, model))
        .contains("Spark 4.0", "cache after loading: dual:10+10")
        .containsPattern("(?m)^letter: .* <- \\['.+'\\]$");

    assertThat(folder.resolve("out/report.html")).isNotEmptyFile();
    assertThat(Files.readAllLines(folder.resolve("all.jsonl"))).hasSize(2);
    assertThat(Runs.rows(folder.resolve("out"), Table.CLUSTERS)).isNotEmpty();
  }

  private static String submit(Path folder, Object... arguments) throws Exception {
    List<?> all =
        Stream.concat(
                Stream.of("--master", "local[1]", "--conf", "spark.ui.enabled=false"),
                Stream.of(arguments))
            .toList();
    try (SparkInstall.Running run =
        SparkInstall.start(SparkInstall.Line.SPARK_4, folder, Map.of(), "spark-submit", all)) {
      assertThat(run.status()).as(run.output()).isZero();
      return run.output();
    }
  }
}
