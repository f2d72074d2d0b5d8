package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.model.TinyModel;
import org.longcoref.run.Version;

class LauncherIT {
  private static final Path LAUNCHER = Corpora.root().resolve("scripts/longcoref").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void theArchiveRunsTheMainJobFromAnywhere() throws Exception {
    String name = "longcoref-" + Version.CURRENT;
    Path archive = Corpora.root().resolve("spark-job/target/" + name + ".tar").toAbsolutePath();
    Corpora.require(Files.exists(archive), archive + " is missing; build without -Dthin");
    Files.createDirectory(folder.resolve("my tools"));
    assertThat(run(Map.of(), "tar", "-xf", archive, "-C", "my tools").status()).isZero();
    Path link =
        Files.createSymbolicLink(
            folder.resolve("lc"), Path.of("my tools", name, "scripts/longcoref"));
    TinyModel.create(folder.resolve("model"));
    Files.writeString(folder.resolve("a story.txt"), "Zoë met André. She thanked him.");

    Cli run =
        run(
            Map.of("LC_ALL", "C"),
            link,
            "annotate",
            "a story.txt",
            "--output",
            "the run",
            "--model",
            "model");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).startsWith("Annotated 1 document");
    assertThat(run.err().lines())
        .allMatch(line -> line.matches("Annotating 1 document.*|\\d+% .*"));
    assertThat(folder.resolve("my tools/" + name + "/notebooks/characters.ipynb")).exists();
    assertThat(folder.resolve("the run/clusters/part-00000.parquet")).exists();
  }

  @Test
  void aCheckoutStartsFromArchivedClassesAndPassesOnTheStatus() throws Exception {
    assertThat(run(Map.of(), LAUNCHER, "--version").out()).contains(Version.CURRENT);
    // With this option Java refuses to start unless the archive of classes is valid.
    Map<String, String> strict =
        Map.of("LONGCOREF_JAVA_OPTS", "-Xshare:on -XX:+PrintCommandLineFlags");
    Cli run = run(strict, LAUNCHER, "annotate", "no such.txt", "--output", "out");
    assertThat(run.out()).contains("-XX:SharedArchiveFile=");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("no such.txt").hasLineCount(1);
  }

  @Test
  void aMistakeThatComesBeforeSparkGetsOneLineAndNoLog() throws Exception {
    Cli run = run(Map.of(), LAUNCHER, "annotate", "a.txt", "--output", "out", "--cache", "dual:25");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err().lines().filter(line -> !line.startsWith("Archiving")))
        .singleElement()
        .asString()
        .contains("is not a cache");
  }

  @Test
  void itBuildsWhenTheBuildIsMissingStaleMovedOrTooThinForACluster() throws Exception {
    Map<String, String> tools = standInTools("17.0.1");
    Path checkout = emptyCheckout();
    Path launcher = checkout.resolve("scripts/longcoref");

    assertThat(run(tools, launcher, "two words").out()).endsWith("Main|two words|");
    run(tools, launcher, "--master", "local[2]");
    assertThat(builds()).containsExactly("-B -Dquick -DskipTests -Dthin package");

    run(tools, launcher, "--master=spark://127.0.0.1:1");
    assertThat(builds()).hasSize(2).last().isEqualTo("-B -Dquick -DskipTests package");

    Path moved = Files.move(checkout, folder.resolve("moved"));
    run(tools, moved.resolve("scripts/longcoref"));
    assertThat(builds()).hasSize(3);

    Files.setLastModifiedTime(
        moved.resolve("udf/src/main"), FileTime.from(Instant.now().plusSeconds(60)));
    run(tools, moved.resolve("scripts/longcoref"));
    assertThat(builds()).hasSize(4);
  }

  @Test
  void aFailedBuildOrAnOldJavaIsExplained() throws Exception {
    Path launcher = emptyCheckout().resolve("scripts/longcoref");
    assertThat(run(standInTools("1.8.0"), launcher).err()).contains("needs Java 17");

    Map<String, String> tools = standInTools("17.0.1");
    script("mvn", "echo '[ERROR] No such library'; exit 1");
    Cli run = run(tools, launcher);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("No such library", "The build failed");
  }

  private Path emptyCheckout() throws IOException {
    Path checkout = folder.resolve("a check out");
    Files.createDirectories(checkout.resolve("udf/src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createFile(checkout.resolve("udf/pom.xml"));
    Path scripts = Files.createDirectory(checkout.resolve("scripts"));
    Files.copy(LAUNCHER, scripts.resolve("longcoref"), StandardCopyOption.COPY_ATTRIBUTES);
    return checkout;
  }

  /** A Java that shows its arguments, and a Maven that notes its own and leaves empty products. */
  private Map<String, String> standInTools(String javaVersion) throws IOException {
    script(
        "java",
        "[ \"$1\" = -version ] && echo 'openjdk version \""
            + javaVersion
            + "\"' >&2; printf '%s|' \"$@\"");
    script(
        "mvn",
        """
        echo "$*" >>"$(dirname "$0")/builds"
        mkdir -p spark-job/target/classes/org/longcoref/run
        echo "$PWD/udf/target/udf.jar" >spark-job/target/runtime.classpath
        cd spark-job/target && touch compile.classpath classes/org/longcoref/run/version.txt
        case $* in *-Dthin*) ;; *) touch longcoref.jar ;; esac""");
    return Map.of(
        "JAVA_HOME",
        folder.toString(),
        "PATH",
        folder.resolve("bin") + ":" + System.getenv("PATH"));
  }

  private void script(String name, String body) throws IOException {
    Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(folder.resolve("bin/builds"));
  }

  private Cli run(Map<String, String> environment, Object... command) throws Exception {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .put("LONGCOREF_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m");
    builder.environment().putAll(environment);
    int status = builder.start().waitFor();
    return new Cli(status, Files.readString(out), Files.readString(err));
  }
}
