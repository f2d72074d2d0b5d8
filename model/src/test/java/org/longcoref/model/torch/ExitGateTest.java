package org.longcoref.model.torch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Precision;
import org.longcoref.model.TestHardware;
import org.longcoref.model.TinyModel;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;

class ExitGateTest {
  @Test
  void theJvmExitsCleanlyWhileThreadsResolve(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                Exiting.class.getName(),
                "model")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    java.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    assertThat(java.start().waitFor()).as(Files.readString(log)).isEqualTo(Exiting.STATUS);
  }

  static final class Exiting {
    static final int STATUS = 7;
    private static final int THREADS = 4;

    private Exiting() {}

    public static void main(String[] args) throws InterruptedException {
      CorefModel model =
          CorefModel.load(TinyModel.create(Path.of(args[0])), TestHardware.cpu(Precision.INT8, 1));
      List<Document> documents = List.of(Splitter.split("d", "Ann saw Tom. ".repeat(20_000)));
      ResolveOptions options = new ResolveOptions(CacheSpec.DEFAULT, false, 0.001);
      CountDownLatch busy = new CountDownLatch(2 * THREADS);
      for (int thread = 0; thread < THREADS; thread++) {
        new Thread(() -> model.resolve(documents, options, words -> busy.countDown())).start();
      }
      busy.await();
      System.exit(STATUS);
    }
  }
}
