package org.longcoref.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.longcoref.Corpora;

/** The stock Sparks at $SPARK_HOME and $SPARK4_HOME, and the packaged jar. */
final class SparkInstall {
  /** These JVMs are short-lived and many, so they are spared the optimising compiler. */
  static final String LIGHT_JVM =
      "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -XX:+UseSerialGC";

  enum Line {
    SPARK_3("SPARK_HOME", "3.5", "2.12"),
    SPARK_4("SPARK4_HOME", "4.0", "2.13");

    final String variable;
    final String version;
    final String scala;

    Line(String variable, String version, String scala) {
      this.variable = variable;
      this.version = version;
      this.scala = scala;
    }
  }

  private SparkInstall() {}

  /** A process, with both its streams in one file. Closing it ends it and its descendants. */
  record Running(Process process, Path log) implements AutoCloseable {
    String output() throws IOException {
      return Files.readString(log);
    }

    int status() throws IOException, InterruptedException {
      if (!process.waitFor(10, TimeUnit.MINUTES)) {
        throw new AssertionError("It never ended:\n" + output());
      }
      return process.exitValue();
    }

    /** Waits for something that this process should bring about. */
    void await(Condition condition) throws IOException, InterruptedException {
      long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(10);
      while (!condition.holds()) {
        if (process.waitFor(50, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
          throw new AssertionError("It ended or hung too soon:\n" + output());
        }
      }
    }

    @Override
    public void close() {
      List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
      family.add(0, process.toHandle());
      family.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }

  interface Condition {
    boolean holds() throws IOException;
  }

  static Path jar() {
    Path jar = Corpora.root().resolve("spark-job/target/longcoref.jar").toAbsolutePath();
    Corpora.require(Files.exists(jar), jar + " is missing; build without -Dthin");
    return jar;
  }

  /** Starts a program of Spark's bin/ in a folder, which gets its log and its scratch files. */
  static Running start(Path folder, Map<String, String> environment, String program, List<?> args)
      throws IOException {
    return start(Line.SPARK_3, folder, environment, program, args);
  }

  static Running start(
      Line spark, Path folder, Map<String, String> environment, String program, List<?> args)
      throws IOException {
    Path home = Path.of(System.getenv().getOrDefault(spark.variable, "no-spark-home"));
    Corpora.require(
        Files.isExecutable(home.resolve("bin/spark-submit")),
        "Set " + spark.variable + " to a Spark " + spark.version);
    List<String> command = new ArrayList<>(List.of(home.resolve("bin/" + program).toString()));
    args.forEach(arg -> command.add(arg.toString()));
    Path log = Files.createTempFile(Files.createDirectories(folder), program, ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                folder.toString(),
                "SPARK_CONF_DIR",
                folder.toString(),
                // A Spark from PyPI or conda-forge cannot tell this by itself.
                "SPARK_SCALA_VERSION",
                spark.scala,
                "SPARK_HOME",
                home.toString(),
                "SPARK_DAEMON_JAVA_OPTS",
                LIGHT_JVM,
                "SPARK_SUBMIT_OPTS",
                LIGHT_JVM));
    builder.environment().putAll(environment);
    return new Running(builder.start(), log);
  }
}
