package org.longcoref.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.cluster.SparkInstall.Running;
import org.longcoref.model.TinyModel;

class PySparkExampleIT {
  /** Today's example, the release's, and the release's saved pipeline, in one JVM to save time. */
  private static final String ALL =
      """
      import runpy
      from pyspark.ml import PipelineModel
      from pyspark.sql import SparkSession

      root = r"%s"
      runpy.run_path(root + "/examples/pipeline.py", run_name="__main__")
      print("the release's example")
      runpy.run_path(root + "/released/9a1b392/examples/pipeline.py", run_name="__main__")
      SparkSession.builder.getOrCreate()
      saved = PipelineModel.load("file:" + root + "/released/9a1b392/pipeline")
      print("saved by the release:", saved.stages[1].getOrDefault("cache"))
      """;

  @TempDir Path folder;

  @Test
  void theExampleSavesLoadsAndRunsAPipeline() throws Exception {
    String python = System.getenv().getOrDefault("PYSPARK_PYTHON", "python3");
    Corpora.require(hasNumpy(python), "Set PYSPARK_PYTHON to a Python with numpy");
    Path jar = SparkInstall.jar();
    Path model = TinyModel.create(folder.resolve("model")).folder();
    Path example =
        Files.writeString(folder.resolve("all.py"), ALL.formatted(Corpora.root().toAbsolutePath()));
    List<?> args =
        List.of(
            "--master",
            "local[1]",
            "--conf",
            "spark.ui.enabled=false",
            "--jars",
            jar,
            "--py-files",
            jar,
            example,
            model);

    try (Running run = SparkInstall.start(folder, Map.of(), "spark-submit", args)) {
      assertThat(run.status()).as(run.output()).isZero();
      assertThat(run.output()).contains("saved by the release: lru:5");
      assertThat(run.output().split("the release's example", -1))
          .hasSize(2)
          .allSatisfy(
              said ->
                  assertThat(said)
                      .contains("cache after loading: dual:10+10")
                      .containsPattern("(?m)^letter: .* <- \\['.+'\\]$")
                      .contains("blank: no text"));
    }
  }

  private static boolean hasNumpy(String python) throws InterruptedException {
    try {
      return new ProcessBuilder(python, "-c", "import numpy").start().waitFor() == 0;
    } catch (IOException noSuchProgram) {
      return false;
    }
  }
}
