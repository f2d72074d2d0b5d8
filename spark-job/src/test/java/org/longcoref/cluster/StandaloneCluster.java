package org.longcoref.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.longcoref.Corpora;
import org.longcoref.cluster.SparkInstall.Running;

/**
 * A real master and one-core workers on loopback, set up by the files in conf/. Only nvidia-smi is
 * made up: it gives each worker one GPU. The workers begin with no natives and no model.
 */
final class StandaloneCluster implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("Starting Spark master at (\\S+)\\s");

  private final Path folder;
  private final List<Running> daemons = new ArrayList<>();
  private String master = "";

  StandaloneCluster(Path folder) {
    this.folder = folder;
  }

  static Path conf(String name) {
    return Corpora.root().resolve("conf").resolve(name).toAbsolutePath();
  }

  void start(List<String> gpus) throws IOException, InterruptedException {
    Running daemon = daemon("master", "127.0.0.1", Map.of(), "master.Master", List.of());
    daemon.await(() -> ADDRESS.matcher(daemon.output()).find());
    Matcher address = ADDRESS.matcher(daemon.output());
    master = address.results().findFirst().orElseThrow().group(1);
    List<Running> workers = new ArrayList<>();
    for (String gpu : gpus) {
      workers.add(worker(gpu));
    }
    for (Running worker : workers) {
      worker.await(() -> worker.output().contains("Successfully registered with master"));
    }
  }

  String master() {
    return master;
  }

  /** The working folder of each executor that the worker with this GPU has started. */
  List<Path> executorFolders(String gpu) {
    // By java.io.File, since a walk fails when Spark renames a file under it.
    return Stream.of(folder.resolve("worker" + gpu + "/work").toFile().listFiles())
        .flatMap(application -> Stream.of(application.listFiles()))
        .map(File::toPath)
        .filter(executor -> Files.exists(executor.resolve("stderr")))
        .sorted()
        .toList();
  }

  /** Kills the first worker's executor, as kill -9 does. */
  void killAnExecutor() {
    daemons.get(1).process().children().forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    daemons.forEach(Running::close);
  }

  private Running worker(String gpu) throws IOException {
    Path home = Files.createDirectories(folder.resolve("worker" + gpu));
    Path nvidiaSmi = Files.writeString(home.resolve("nvidia-smi"), "#!/bin/sh\necho " + gpu + "\n");
    Files.setPosixFilePermissions(nvidiaSmi, PosixFilePermissions.fromString("rwx------"));
    Path settings =
        Files.writeString(
            home.resolve("worker.properties"),
            Files.readString(conf("standalone-gpu-worker.properties"))
                .replace("/opt/longcoref/conf", conf("").toString()));
    return daemon(
        "worker" + gpu,
        // Spark speculates only onto a host of another name.
        daemons.size() == 1 ? "127.0.0.1" : "localhost",
        Map.of(
            "PATH", home + ":" + System.getenv("PATH"),
            "DJL_CACHE_DIR", folder.resolve("natives").toString(),
            "HF_HUB_CACHE", home.resolve("hub").toString()),
        "worker.Worker",
        List.of(
            "--cores",
            1,
            "--memory",
            "1g",
            "--work-dir",
            home.resolve("work"),
            "--properties-file",
            settings,
            master));
  }

  private Running daemon(
      String name, String host, Map<String, String> environment, String kind, List<?> more)
      throws IOException {
    List<Object> args = new ArrayList<>();
    args.add("org.apache.spark.deploy." + kind);
    args.addAll(List.of("--host", host, "--port", 0, "--webui-port", 0));
    args.addAll(more);
    Running daemon = SparkInstall.start(folder.resolve(name), environment, "spark-class", args);
    daemons.add(daemon);
    return daemon;
  }
}
