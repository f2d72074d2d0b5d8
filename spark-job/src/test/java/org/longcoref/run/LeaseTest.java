package org.longcoref.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;
import org.longcoref.storage.Folders;
import org.longcoref.storage.Owner;
import org.longcoref.storage.TroubledFileSystem;

class LeaseTest {
  private static final Duration SHORT = Duration.ofMillis(600);
  private static final Owner ELSEWHERE = new Owner("far-away", 41, 1, "0a");

  private final StringWriter messages = new StringWriter();

  @TempDir Path owners;

  @AfterEach
  void calm() {
    TroubledFileSystem.trouble = TroubledFileSystem.NONE;
  }

  @Test
  void aLiveOwnerOnThisHostIsRefusedUntilItLetsGo() throws Exception {
    try (Lease first = take(Lease.TERM)) {
      assertThatThrownBy(() -> take(Lease.TERM))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(
              "out is in use by another run, process " + ProcessHandle.current().pid());
      first.requireHeld();
    }
    take(Lease.TERM).close();
    assertThat(owners).isEmptyDirectory();
    assertThat(messages.toString()).isEmpty();
  }

  @Test
  void aSilentOwnerElsewhereIsOutwaited() throws Exception {
    Path claim = Files.createFile(owners.resolve(ELSEWHERE.fileName()));
    Files.setLastModifiedTime(claim, FileTime.from(Instant.now().plusSeconds(60)));
    take(SHORT).close();
    assertThat(messages.toString()).contains("Waiting", "process 41 on far-away");
    assertThat(claim).doesNotExist();
  }

  @Test
  void aLeaseThatRanOutLongAgoIsNotWaitedFor() throws Exception {
    Path claim = Files.createFile(owners.resolve(ELSEWHERE.fileName()));
    Files.setLastModifiedTime(claim, FileTime.from(Instant.now().minusSeconds(61)));
    take(Lease.TERM).close();
    assertThat(messages.toString()).isEmpty();
  }

  @Test
  void anOwnerElsewhereThatRenewsIsRefused() throws IOException {
    Path claim = Files.createFile(owners.resolve(ELSEWHERE.fileName()));
    PrintWriter renewOnceWatched =
        new PrintWriter(messages, true) {
          @Override
          public void write(String text) {
            assertThat(claim.toFile().setLastModified(System.currentTimeMillis() + 5_000)).isTrue();
          }
        };
    assertThatThrownBy(() -> take(Lease.TERM, renewOnceWatched))
        .hasMessageContaining("in use by another run, process 41 on far-away");
    assertThat(owners.toFile().list()).containsExactly(ELSEWHERE.fileName());
  }

  @Test
  void anOwnerRenewsAndLearnsWhenItHasBeenOusted() throws Exception {
    Semaphore writes = new Semaphore(0);
    TroubledFileSystem.trouble = operation -> writes.release();
    try (Lease lease = take(SHORT)) {
      assertThat(writes.tryAcquire(3, 1, TimeUnit.MINUTES)).isTrue();
      lease.requireHeld();
    }
    try (Lease lease = take(Lease.TERM)) {
      FileUtils.cleanDirectory(owners.toFile());
      assertThatThrownBy(lease::requireHeld).hasMessageContaining("taken over");
    }
  }

  @Test
  void anyFailureToRenewIsToldAndRenewalsGoOn() throws Exception {
    Semaphore failures = new Semaphore(0);
    try (Lease lease = take(SHORT)) {
      TroubledFileSystem.trouble =
          operation -> {
            failures.release();
            throw new IllegalStateException("the token has expired");
          };
      assertThat(failures.tryAcquire(3, 1, TimeUnit.MINUTES)).isTrue();
      TroubledFileSystem.trouble = TroubledFileSystem.NONE;
      lease.requireHeld();
    }
    assertThat(messages.toString())
        .contains("Could not renew this run's hold on out (the token has expired)");
  }

  private Lease take(Duration term) throws IOException, InterruptedException {
    return take(term, new PrintWriter(messages, true));
  }

  private Lease take(Duration term, PrintWriter out) throws IOException, InterruptedException {
    var folder = Folders.path(TroubledFileSystem.uri(owners));
    return Lease.take(Folders.fileSystem(folder, new Configuration()), folder, "out", term, out);
  }
}
