package org.longcoref.model.torch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ExitGateTest {
  @Test
  void theJvmExitsOnlyOnceACallHasEnded() throws Exception {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            Exiting.class.getName());
    java.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = java.start();
    assertThat(process.inputReader(UTF_8).lines()).containsExactly("ended");
    assertThat(process.waitFor()).isZero();
  }

  static final class Exiting {
    private Exiting() {}

    public static void main(String[] args) throws InterruptedException {
      CountDownLatch inside = new CountDownLatch(1);
      new Thread(() -> ExitGate.through(() -> slowCall(inside))).start();
      inside.await();
      System.exit(0);
    }

    private static boolean slowCall(CountDownLatch inside) {
      inside.countDown();
      try {
        Thread.sleep(1000);
      } catch (InterruptedException e) {
        return false;
      }
      System.out.println("ended");
      return true;
    }
  }
}
