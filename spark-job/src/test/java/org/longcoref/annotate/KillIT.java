package org.longcoref.annotate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.storage.TroubledFileSystem.uri;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.cli.Main;
import org.longcoref.storage.TroubledFileSystem;

/** Kills one run's driver at each stage in turn, and finishes a copy of what each death left. */
class KillIT {
  private static final Object[] FLAGS = {"--unit-words", 150};

  private record Stage(String name, String operation, int occurrence) {}

  private static final List<Stage> STAGES =
      List.of(
          new Stage("before the first manifest", "write .*next-manifest", 1),
          new Stage("while a task writes", "write .*attempts/.*documents", 1),
          new Stage("halfway through a commit", "rename .*documents/part.*", 3),
          new Stage("between two manifests", "rename .*manifest.json", 1),
          new Stage("while tidying up", "delete .*/_longcoref", 1));

  @TempDir Path folder;

  @Test
  void theTablesEqualAnUndisturbedRunsWhereverTheDriverDies() throws Exception {
    Path corpus = Runs.corpus(folder.resolve("corpus.jsonl"), 24);
    Path undisturbed = folder.resolve("undisturbed");
    Runs.succeed(corpus, undisturbed, FLAGS);
    Path out = folder.resolve("out");

    for (Stage stage : STAGES) {
      Process driver = start(stage, Runs.arguments(corpus, uri(out), FLAGS));
      try {
        String said = driver.inputReader(UTF_8).readLine();
        assertThat(said)
            .as("%s: %s", stage.name(), Files.readString(folder.resolve("log")))
            .isEqualTo(Stalling.STALLED);
        if (!stage.name().equals("while tidying up")) {
          Cli second = Runs.annotate(corpus, out, "--overwrite");
          assertThat(second.status()).isEqualTo(2);
          assertThat(second.err()).contains("in use by another run, process " + driver.pid());
        }
        assertThat(scratchFolders())
            .as("The scratch of the killed driver before it is gone")
            .singleElement()
            .satisfies(
                scratch ->
                    assertThat(Files.getPosixFilePermissions(scratch.toPath()))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------")));
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("blockmgr"));
      } finally {
        driver.destroyForcibly().waitFor();
      }

      Path copy = folder.resolve(stage.name());
      FileUtils.copyDirectory(out.toFile(), copy.toFile());
      assertThat(Runs.succeed(corpus, copy, FLAGS).err()).doesNotContain("Waiting");
      assertThat(Runs.contents(copy)).as(stage.name()).isEqualTo(Runs.contents(undisturbed));
      assertThat(Runs.files(copy).keySet()).isEqualTo(Runs.files(undisturbed).keySet());
      assertThat(Runs.manifest(copy).counts()).isEqualTo(Runs.manifest(undisturbed).counts());
    }
  }

  @Test
  @Tag("slow")
  void aLackOfMemoryIsCalledThatAndNamesTheFile() throws Exception {
    Path big =
        Files.writeString(
            folder.resolve("big.jsonl"),
            Runs.row("big", "Antidisestablishment’s ".repeat(1_900_000)));

    Process driver =
        start(new Stage("none", "", 1), Runs.arguments(big, folder.resolve("out")), "-Xmx480m");

    assertThat(driver.waitFor()).isEqualTo(1);
    assertThat(folder.resolve("log"))
        .content()
        .contains("Java ran out of memory", big.toString())
        .doesNotContain("Interrupted", "\tat ");
  }

  private File[] scratchFolders() {
    return folder.toFile().listFiles(file -> file.getName().startsWith(".longcoref-"));
  }

  private Process start(Stage stage, List<String> arguments, String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of(options));
    command.addAll(List.of(Stalling.class.getName(), stage.operation(), "" + stage.occurrence()));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(folder.resolve("log").toFile());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return builder.start();
  }

  /** The application, but from a given operation on its file system never answers. */
  static final class Stalling {
    static final String STALLED = "stalled";

    private Stalling() {}

    public static void main(String[] args) {
      AtomicInteger left = new AtomicInteger(Integer.parseInt(args[1]));
      TroubledFileSystem.trouble =
          operation -> {
            if (operation.matches(args[0]) && left.decrementAndGet() == 0) {
              System.out.println(STALLED);
            }
            if (left.get() <= 0) {
              new Semaphore(0).acquireUninterruptibly();
            }
          };
      Main.main(Arrays.copyOfRange(args, 2, args.length));
    }
  }
}
