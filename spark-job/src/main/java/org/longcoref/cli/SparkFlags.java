package org.longcoref.cli;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.storage.Draft;
import org.longcoref.storage.Folders;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of every command that runs on Spark, and the session that they describe. */
public final class SparkFlags {
  private static final Pattern MASTER =
      Pattern.compile(
          "local(\\[(\\*|[1-9]\\d{0,4})(\\s*,\\s*\\d+)?])?|local-cluster\\[.+]|yarn|(spark|k8s|mesos)://.+");

  /** Spark's own distributions have these, and the launcher's libraries do not. */
  private static final Map<String, String> MANAGERS =
      Map.of(
          "yarn",
          "YarnClusterManager",
          "k8s:",
          "k8s/KubernetesClusterManager",
          "mesos:",
          "mesos/MesosClusterManager");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  private @Nullable String master;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description =
          "A Spark master, such as local[4] or spark://host:7077. Default: spark-submit's, or else every core of this machine.")
  void setMaster(String url) {
    if (!MASTER.matcher(url).matches()) {
      throw new BadInputException(
          "--master %s is not a Spark master. Give local[N], spark://HOST:PORT, yarn or k8s://URL."
              .formatted(url));
    }
    MANAGERS.forEach(
        (scheme, manager) -> {
          if (url.startsWith(scheme)
              && SparkConf.class.getResource("scheduler/cluster/" + manager + ".class") == null) {
            throw new BadInputException(
                "--master %s needs your cluster's own Spark. Give it to spark-submit instead: spark-submit --master %s longcoref.jar ...; see docs/cluster.md."
                    .formatted(url, url));
          }
        });
    master = url;
  }

  @Option(names = "--verbose", description = "Show Spark's log, and the stack trace of a failure.")
  private boolean verbose;

  /** A session on loan. Closing it stops Spark only if this loan started it. */
  public static final class Session implements AutoCloseable {
    private final SparkSession spark;
    private final Runnable onClose;

    private Session(SparkSession spark, Runnable onClose) {
      this.spark = spark;
      this.onClose = onClose;
    }

    public SparkSession spark() {
      return spark;
    }

    @Override
    public void close() {
      onClose.run();
    }
  }

  /** The session that is running in this JVM, or else a new one. */
  public Session open() {
    return open(conf -> {});
  }

  /** A new session's settings pass through {@code adjust} first. */
  Session open(Consumer<SparkConf> adjust) {
    quietLog();
    Optional<SparkSession> running = running();
    if (running.isPresent()) {
      return new Session(running.get(), () -> {});
    }
    SparkConf conf = settings();
    adjust.accept(conf);
    SparkSession spark = SparkSession.builder().config(conf).getOrCreate();
    if (spark.sparkContext().isLocal()) {
      // The user may have named other disks for Spark's scratch.
      Stream.of(SparkEnv.get().blockManager().diskBlockManager().localDirs())
          .forEach(Draft::keepPrivate);
      return new Session(spark, spark::stop);
    }
    ResourceWait wait =
        new ResourceWait(conf, command.commandLine().getErr(), ResourceWait.PATIENCE);
    spark.sparkContext().addSparkListener(wait);
    return new Session(
        spark,
        () -> {
          wait.close();
          spark.stop();
        });
  }

  /** Silences the libraries, unless --verbose or a Log4j file asks to hear them. */
  public void quietLog() {
    if (!verbose) {
      silenceLog();
    }
  }

  /** For a command that has no --verbose, or has failed before reading it. */
  static void silenceLog() {
    if (System.getProperty("log4j.configurationFile") == null
        && System.getProperty("log4j2.configurationFile") == null) {
      Configurator.setRootLevel(Level.OFF);
    }
  }

  /** Hadoop's settings as Spark would have them, without starting it. */
  public static Configuration hadoop() {
    return running()
        .map(spark -> spark.sparkContext().hadoopConfiguration())
        .orElseGet(() -> SparkHadoopUtil.get().newConfiguration(new SparkConf()));
  }

  static boolean isDriverOnTheCluster() {
    return "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  /** Whether tasks will run in this JVM. */
  boolean isEmbedded() {
    return running().map(spark -> spark.sparkContext().isLocal()).orElse(isLocal(master()));
  }

  private static Optional<SparkSession> running() {
    scala.Option<SparkSession> session = SparkSession.getDefaultSession();
    return session.isDefined() && !session.get().sparkContext().isStopped()
        ? Optional.of(session.get())
        : Optional.empty();
  }

  private String master() {
    return master != null ? master : System.getProperty("spark.master", "local[*]");
  }

  static boolean isLocal(String master) {
    return master.equals("local") || master.startsWith("local[");
  }

  private SparkConf settings() {
    SparkConf conf = new SparkConf().setMaster(master());
    conf.setIfMissing("spark.app.name", "longcoref");
    conf.setIfMissing("spark.ui.showConsoleProgress", "false");
    // Spark 4 would otherwise fail a --where at the first value that it cannot cast.
    conf.setIfMissing("spark.sql.ansi.enabled", "false");
    if (!isLocal(master())) {
      // Enough to tell a document that kills its executor from a machine that fails.
      conf.setIfMissing("spark.task.maxFailures", "6");
      ownJar().ifPresent(jar -> conf.setIfMissing("spark.jars", jar));
      if (!conf.contains("spark.submit.deployMode")) {
        conf.setIfMissing("spark.ui.enabled", "false");
      }
      return conf;
    }
    if (!conf.contains("spark.local.dir")) {
      conf.set("spark.local.dir", scratch());
    }
    return conf.setIfMissing("spark.driver.host", "127.0.0.1")
        // A task that runs out of memory would end this JVM, before it could say so.
        .setIfMissing("spark.executor.killOnFatalError.depth", "0")
        .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
        .setIfMissing("spark.ui.enabled", "false")
        .setIfMissing("spark.sql.warehouse.dir", System.getProperty("java.io.tmpdir"))
        .setIfMissing(
            "spark.sql.shuffle.partitions",
            Integer.toString(2 * Runtime.getRuntime().availableProcessors()))
        // Heartbeats carry the progress within a document.
        .setIfMissing("spark.executor.heartbeatInterval", "2s")
        // An executor in this JVM cannot be lost, though it seems so after a laptop has slept.
        .setIfMissing("spark.executor.heartbeat.maxFailures", Integer.toString(Integer.MAX_VALUE))
        .setIfMissing("spark.network.timeout", "20d");
  }

  /**
   * Spark's shuffle holds the text. The folder lasts as long as the JVM, since Spark remembers it.
   */
  private static String scratch() {
    Path temporary =
        new Path("file", null, new File(System.getProperty("java.io.tmpdir")).getAbsolutePath());
    try {
      return new Draft(
              Folders.fileSystem(temporary, new Configuration(false)),
              temporary,
              Draft.Writers.THIS_USER)
          .path()
          .toUri()
          .getPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<String> ownJar() {
    String location =
        SparkFlags.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Optional.of(location).filter(name -> name.endsWith(".jar"));
  }
}
