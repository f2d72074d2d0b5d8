package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.time.Duration;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.tables.TestSpark;

class ResourceWaitTest {
  @Test
  void aJobThatNoExecutorTakesSaysWhatItAskedFor() throws Exception {
    SparkConf conf =
        new SparkConf(false)
            .setMaster("spark://127.0.0.1:7077")
            .set("spark.executor.resource.gpu.amount", "1");
    PipedReader said = new PipedReader();
    try (ResourceWait wait =
        new ResourceWait(conf, new PrintWriter(new PipedWriter(said)), Duration.ofMillis(20))) {
      // A real stage's announcement, with none of its tasks.
      SparkListener announcer =
          new SparkListener() {
            @Override
            public void onStageSubmitted(SparkListenerStageSubmitted stage) {
              wait.onStageSubmitted(stage);
            }
          };
      TestSpark.session().sparkContext().addSparkListener(announcer);
      TestSpark.session().range(1).count();

      assertThat(new BufferedReader(said).readLine())
          .startsWith(
              "Waiting for spark://127.0.0.1:7077 to give this job an executor with spark.executor.resource.gpu.amount=1.");
      TestSpark.session().sparkContext().removeSparkListener(announcer);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"yarn", "k8s://https://127.0.0.1:1"})
  void aManagerThatThisSparkLacksIsLeftToSparkSubmit(String master) {
    Cli run = Cli.run("annotate", "a.txt", "--output", "out", "--master", master);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Give it to spark-submit").doesNotContain("\tat ");
  }
}
