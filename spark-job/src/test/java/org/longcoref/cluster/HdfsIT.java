package org.longcoref.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.model.TinyModel;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;

class HdfsIT {
  @TempDir Path folder;

  @Test
  void theInputTheModelAndTheOutputCanAllLieOnHdfs() throws Exception {
    TestSpark.session();
    Path model = TinyModel.create(folder.resolve("model")).folder();
    Path input = Files.createDirectory(folder.resolve("in"));
    Runs.corpus(input.resolve("_rows [1].jsonl"), 6);
    Files.writeString(
        input.resolve("a note, 100%.txt"), "Ada met Ben at the mill. She thanked him.");
    TestSpark.session()
        .sql("SELECT 'p' AS id, 'Ben saw his mill.' AS text")
        .write()
        .parquet(input + "/table");
    assertThat(annotate(input, folder.resolve("out"), model).status()).isZero();

    Configuration settings = new Configuration();
    settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, folder.resolve("dfs").toString());
    try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(settings).build()) {
      FileSystem hdfs = cluster.getFileSystem();
      upload(input, hdfs);
      upload(model, hdfs);
      String root = hdfs.getUri().toString();

      Cli run = annotate(root + "/in", root + "/out", root + "/model");

      assertThat(run.status()).as(run.err()).isZero();
      for (Table table : List.of(Table.CLUSTERS, Table.CACHE_STATS)) {
        assertThat(Runs.rows(root + "/out", table))
            .hasSizeGreaterThanOrEqualTo(8)
            .isEqualTo(Runs.rows(folder.resolve("out"), table));
      }
      assertThat(Runs.rows(root + "/out", Table.ERRORS))
          .singleElement()
          .asString()
          .contains(root + "/in/_rows [1].jsonl:7");
      assertThat(annotate(root + "/in", root + "/out", root + "/model").err())
          .contains("already complete");
    }
  }

  private static Cli annotate(Object input, Object output, Object model) {
    return Cli.run("annotate", input, "--output", output, "--model", model, "--precision", "fp32");
  }

  private void upload(Path local, FileSystem hdfs) throws IOException {
    try (Stream<Path> files = Files.walk(local)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (OutputStream out =
            hdfs.create(new org.apache.hadoop.fs.Path("/" + folder.relativize(file)))) {
          Files.copy(file, out);
        }
      }
    }
  }
}
