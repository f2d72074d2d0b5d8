package org.longcoref.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cli.Cli;
import org.longcoref.cluster.SparkInstall.Running;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.hub.Checksums;
import org.longcoref.run.Manifest;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;

/** Submits the jar to a master and two workers. The first run serves most of the tests. */
class StandaloneClusterIT {
  private static final List<String> GPUS = List.of("31", "52");
  private static final int DOCUMENTS = 200;
  private static final Pattern SECOND_ATTEMPT = Pattern.compile("Running task \\d+\\.1 ");
  private static final List<String> WEB_REQUESTS = new CopyOnWriteArrayList<>();

  @TempDir static Path folder;
  private static StandaloneCluster cluster;
  private static HttpServer web;
  private static Manifest first;

  @BeforeAll
  static void runOnce() throws Exception {
    SparkInstall.jar();
    cluster = new StandaloneCluster(folder);
    cluster.start(GPUS);
    web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    web.createContext(
        "/",
        exchange -> {
          WEB_REQUESTS.add(exchange.getRequestURI().toString());
          exchange.sendResponseHeaders(503, -1);
        });
    web.start();
    makeModelWhoseEncoderOnlyTheDriverHas();
    TinyModel.create(folder.resolve("whole-model"));
    Runs.corpus(folder.resolve("corpus.jsonl"), DOCUMENTS);
    try (Running run = submit("corpus", "first", "auto")) {
      assertThat(run.status()).as(run.output()).isZero();
    }
    first = Manifest.read(new Configuration(), folder.resolve("first").toString());
    TestSpark.session();
    Cli embedded =
        Cli.run(annotate("corpus", "corpus-undisturbed", "cpu", "whole-model").toArray());
    assertThat(embedded.status()).as(embedded.err()).isZero();
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
    if (web != null) {
      web.stop(0);
    }
  }

  @Test
  void oneFileKeepsBothExecutorsBusyAndEachLoadsTheModelOnce() throws IOException {
    assertThat(first.counts().documents()).isEqualTo(DOCUMENTS);
    assertThat(first.counts().errors()).isOne();
    assertThat(first.work().executors())
        .hasSize(2)
        .allMatch(executor -> executor.units() > 0 && executor.modelLoads() == 1)
        .allMatch(executor -> executor.threads() == 1);
    // The first to load the model may take nearly all, so the shares are not compared.
    assertThat(first.work().executors()).anyMatch(executor -> executor.units() > 10);
    for (String gpu : GPUS) {
      assertThat(firstExecutorLog(gpu)).containsOnlyOnce("Loaded model");
    }
  }

  @Test
  void theGpuThatSparkAssignedReachesTheChoiceOfDevice() throws IOException {
    assertThat(first.work().executors())
        .extracting(Manifest.Executor::assignedGpu)
        .containsExactlyInAnyOrderElementsOf(GPUS);
    for (String gpu : GPUS) {
      assertThat(firstExecutorLog(gpu)).contains("assigned GPU " + gpu + ", CUDA ordinal " + gpu);
    }
  }

  @Test
  void workersGetTheModelFromSparkAndTheNativesFromTheJar() throws IOException {
    assertThat(WEB_REQUESTS).isEmpty();
    assertThat(folder.resolve("natives")).isDirectoryRecursivelyContaining("glob:**libtorch_cpu*");
    for (String gpu : GPUS) {
      assertThat(folder.resolve("worker" + gpu + "/hub")).doesNotExist();
      assertThat(cluster.executorFolders(gpu).get(0))
          .isDirectoryContaining("glob:**encoder-model.safetensors");
    }
  }

  @Test
  @Tag("slow")
  void losingAnExecutorChangesNoTable() throws Exception {
    int executorsBefore = cluster.executorFolders(GPUS.get(0)).size();
    try (Running run = submit("corpus", "disturbed", "auto")) {
      run.await(() -> hasFiles(folder.resolve("disturbed/_longcoref/done")));
      cluster.killAnExecutor();
      assertThat(run.status()).as(run.output()).isZero();
    }

    assertThat(cluster.executorFolders(GPUS.get(0)))
        .as("the executor that was killed, and the one in its place")
        .hasSize(executorsBefore + 2);
    assertTablesAreUndisturbed("corpus", "disturbed");
  }

  @Test
  void theTablesAreThoseOfAnEmbeddedRun() {
    assertTablesAreUndisturbed("corpus", "first");
  }

  @Test
  @Tag("slow")
  void aSpeculativeTaskChangesNoTable() throws Exception {
    // One executor is still on the long document when the other has run out of work.
    Path corpus = folder.resolve("straggler.jsonl");
    Runs.corpus(corpus, 20);
    String book =
        "{\"id\": \"book\", \"text\": \"%s\"}\n"
            .formatted("Nora met Tom, and she left. ".repeat(8000));
    Files.writeString(corpus, book + Files.readString(corpus));
    try (Running run =
        submit(
            "straggler",
            "speculated",
            "auto",
            "speculation=true",
            "speculation.quantile=0.1",
            "speculation.multiplier=1",
            "speculation.efficiency.enabled=false")) {
      assertThat(run.status()).as(run.output()).isZero();
    }

    StringBuilder logs = new StringBuilder();
    for (String gpu : GPUS) {
      List<Path> executors = cluster.executorFolders(gpu);
      logs.append(Files.readString(executors.get(executors.size() - 1).resolve("stderr")));
    }
    assertThat(logs.substring(logs.indexOf("Loaded model"))).containsPattern(SECOND_ATTEMPT);
    // Not embedded: there the book would get two threads, which moves a score's last digit.
    try (Running run = submit("straggler", "straggler-undisturbed", "auto")) {
      assertThat(run.status()).as(run.output()).isZero();
    }
    assertTablesAreUndisturbed("straggler", "speculated");
  }

  @Test
  @Tag("slow")
  void demandingAGpuThatIsNotThereFailsWithTheReason() throws Exception {
    try (Running run = submit("corpus", "refused", "gpu")) {
      assertThat(run.status()).as(run.output()).isEqualTo(2);
      assertThat(run.output()).contains("No GPU can be used: ").doesNotContain("\tat ");
    }
    assertThat(folder.resolve("refused/clusters")).doesNotExist();
  }

  private static Running submit(String corpus, String output, String device, String... settings)
      throws IOException {
    // Whatever an executor asked of the web would arrive at this proxy.
    String proxy = " -D%1$s.proxyHost=127.0.0.1 -D%1$s.proxyPort=" + web.getAddress().getPort();
    List<Object> args = new ArrayList<>(List.of("--master", cluster.master()));
    args.addAll(List.of("--properties-file", StandaloneCluster.conf("standalone-gpu.properties")));
    for (String setting :
        List.of(
            "executor.cores=1",
            "executor.memory=1g",
            "task.resource.gpu.amount=1",
            "cores.max=2",
            "scheduler.minRegisteredResourcesRatio=1",
            "scheduler.maxRegisteredResourcesWaitingTime=5min",
            "ui.enabled=false",
            "executorEnv.HF_ENDPOINT=http://127.0.0.1:" + web.getAddress().getPort(),
            "executor.extraJavaOptions="
                + SparkInstall.LIGHT_JVM
                + proxy.formatted("http")
                + proxy.formatted("https"))) {
      args.addAll(List.of("--conf", "spark." + setting));
    }
    for (String setting : settings) {
      args.addAll(List.of("--conf", "spark." + setting));
    }
    args.add(SparkInstall.jar());
    args.addAll(annotate(corpus, output, device, "model"));
    return SparkInstall.start(
        folder.resolve("driver"),
        Map.of("HF_HUB_CACHE", folder.resolve("hub").toString(), "HF_HUB_OFFLINE", "1"),
        "spark-submit",
        args);
  }

  private static List<Object> annotate(String corpus, String output, String device, String model) {
    List<Object> args = new ArrayList<>(List.of("annotate", folder.resolve(corpus + ".jsonl")));
    args.addAll(List.of("--output", folder.resolve(output), "--model", folder.resolve(model)));
    args.addAll(List.of("--device", device, "--precision", "fp32", "--unit-words", 2000));
    return args;
  }

  private static void assertTablesAreUndisturbed(String corpus, String run) {
    assertThat(Runs.rows(folder.resolve(run), Table.CLUSTERS)).isNotEmpty();
    for (Table table : Table.values()) {
      assertThat(Runs.rows(folder.resolve(run), table))
          .isEqualTo(Runs.rows(folder.resolve(corpus + "-undisturbed"), table));
    }
  }

  /** As the default model does, it names its encoder on the hub. */
  private static void makeModelWhoseEncoderOnlyTheDriverHas() throws IOException {
    ModelFiles files = TinyModel.create(folder.resolve("model"));
    String revision = "a".repeat(40);
    Path snapshots = Files.createDirectories(folder.resolve("hub/models--test--tiny/snapshots"));
    Path cached = Files.move(files.encoder(), snapshots.resolve(revision));
    Map<String, String> checksums = new TreeMap<>();
    for (String name :
        List.of(ModelFiles.CONFIG, ModelFiles.TOKENIZER, ModelFiles.ENCODER_WEIGHTS)) {
      checksums.put(name, Checksums.sha256(cached.resolve(name)));
    }
    ModelConfig own = files.config();
    ModelConfig.Base base = new ModelConfig.Base("test/tiny", revision, checksums);
    new ModelConfig(
            own.formatVersion(),
            own.name(),
            own.description(),
            base,
            own.recall(),
            own.network(),
            own.shape(),
            own.provenance())
        .write(files.folder());
  }

  private static String firstExecutorLog(String gpu) throws IOException {
    return Files.readString(cluster.executorFolders(gpu).get(0).resolve("stderr"));
  }

  private static boolean hasFiles(Path markers) throws IOException {
    if (!Files.isDirectory(markers)) {
      return false;
    }
    try (Stream<Path> files = Files.list(markers)) {
      return files.findAny().isPresent();
    }
  }
}
