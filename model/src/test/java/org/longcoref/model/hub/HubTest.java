package org.longcoref.model.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;
import org.longcoref.model.hub.FakeHub.Fault;
import org.longcoref.model.hub.FakeHub.Request;

class HubTest {
  private static final Snapshot SNAPSHOT = new Snapshot(FakeHub.ID, FakeHub.COMMIT);
  private static final String FILE = "model.safetensors";

  @TempDir Path home;
  private final FakeHub server = new FakeHub();
  private final StringWriter messages = new StringWriter();
  private Map<String, String> environment;
  private Path repository;

  @BeforeEach
  void publish() {
    publish(20_000);
    environment = server.environment(home);
    repository = home.resolve(".cache/huggingface/hub/models--acme--encoder");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aFileLandsWhereThePythonClientWouldPutIt() throws IOException {
    Path file = fetch();

    assertThat(file).isEqualTo(repository.resolve("snapshots/" + FakeHub.COMMIT + "/" + FILE));
    assertThat(Files.readSymbolicLink(file)).hasToString("../../blobs/" + server.sha256(FILE));
    assertThat(file).hasBinaryContent(server.files.get(FILE));
    assertThat(repository.resolve("blobs").toFile().list()).hasSize(1);
  }

  @Test
  void aBranchIsLookedUpOnceAndThenKnown() {
    assertThat(hub().pin(Snapshot.parse(FakeHub.ID), FILE)).isEqualTo(SNAPSHOT);
    assertThat(hub().pin(Snapshot.parse(FakeHub.ID), FILE)).isEqualTo(SNAPSHOT);

    assertThat(repository.resolve("refs/main")).hasContent(FakeHub.COMMIT);
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aCachedStartContactsNothingAndRereadsALargeFileOnlyIfItChanged() throws IOException {
    publish(5_000_000);
    Path blob = fetch().toRealPath();
    assertThat(messages.toString()).contains("Downloading " + FILE + " (5 MB)");
    server.requests.clear();
    FileTime written = Files.getLastModifiedTime(blob);

    // Only a start that does not read the file can miss this.
    Files.setLastModifiedTime(Files.write(blob, new byte[5_000_000]), written);
    fetch();
    assertThat(server.requests).isEmpty();

    Files.setLastModifiedTime(blob, FileTime.fromMillis(written.toMillis() + 2000));
    assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
    assertThat(messages.toString()).contains("does not have the checksum that the model names");
  }

  @Test
  void aBrokenDownloadResumesForAsLongAsItGetsFurther() throws IOException {
    server.faults.addAll(Collections.nCopies(5, Fault.CUT_SHORT));
    server.faults.add(Fault.BUSY);

    assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
    assertThat(server.downloads())
        .extracting(Request::range)
        .containsExactly(
            null,
            "bytes=1000-",
            "bytes=2000-",
            "bytes=3000-",
            "bytes=4000-",
            "bytes=5000-",
            "bytes=5000-");
  }

  @Test
  void aLimitOnRequestsIsWaitedOutUnlessItLastsForHours() throws IOException {
    server.faults.add(Fault.BANNED);
    assertFails("HTTP status 429");
    server.faults.addAll(List.of(Fault.LIMITED, Fault.TOLD_TO_WAIT));

    assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
    assertThat(
            messages
                .toString()
                .lines()
                .filter(
                    line ->
                        line.contains("again in 1 s, as the hub asks")
                            && line.contains("HF_TOKEN")))
        .hasSize(2);
  }

  @Test
  void withNoHomeToWriteInTheFilesGoToATemporaryFolder() throws IOException {
    environment.put("HOME", Files.createFile(home.resolve("not-a-folder")).toString());

    assertThat(fetch())
        .hasBinaryContent(server.files.get(FILE))
        .startsWith(Path.of(System.getProperty("java.io.tmpdir")));
  }

  @Test
  void aStalledDownloadIsTriedAgain() throws IOException {
    environment.put("HF_HUB_DOWNLOAD_TIMEOUT", "1");
    server.faults.add(Fault.STALL);

    assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
    assertThat(messages.toString()).contains("Read timed out");
  }

  @Test
  void aLaterRunResumesWhatAnEarlierOneLeft() throws IOException {
    server.faults.addAll(List.of(Fault.CUT_SHORT, Fault.BUSY, Fault.BUSY, Fault.BUSY, Fault.BUSY));
    assertFails("HTTP status 503", "longcoref model fetch");
    server.requests.clear();

    assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
    assertThat(server.downloads()).extracting(Request::range).containsExactly("bytes=1000-");
  }

  @Test
  void aServerThatIgnoresRangesOrOnceSendsRubbishStillYieldsTheFile() throws IOException {
    server.faults.addAll(List.of(Fault.WRONG_BYTES, Fault.CUT_SHORT, Fault.IGNORE_RANGE));

    assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
    assertThat(server.downloads()).hasSize(3);
  }

  @Test
  void bytesWithTheWrongChecksumAreNeverKept() throws IOException {
    server.faults.addAll(Collections.nCopies(Retries.ATTEMPTS, Fault.WRONG_BYTES));

    assertFails("should be " + server.sha256(FILE));
    assertThat(repository.resolve("blobs")).isEmptyDirectory();
  }

  @Test
  void aHubThatHasAnotherFileIsRefusedBeforeTheDownload() {
    assertThatThrownBy(() -> hub().fetch(SNAPSHOT, Map.of(FILE, "0".repeat(64))))
        .hasMessageContaining("but the model was made with 0000");
    assertThat(server.downloads()).isEmpty();
  }

  @Test
  void theTokenGoesToTheEndpointAndDoesNotFollowARedirect() throws IOException {
    try (FakeHub storage = new FakeHub()) {
      storage.files.putAll(server.files);
      server.storage = storage;
      server.requiredToken = "hf_made_up";
      assertRefused("HTTP status 401", "HF_TOKEN");
      environment.put("HF_TOKEN", "hf_made_up\n");

      assertThat(fetch()).hasBinaryContent(server.files.get(FILE));
      assertThat(storage.requests).extracting(Request::authorization).containsOnlyNulls();
      assertThat(messages.toString()).doesNotContain("hf_made_up");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://hub.test/file", "file:///file", "a b"})
  void aRedirectMayNotLeaveHttps(String location) {
    assertThatThrownBy(() -> HubHttp.redirected(URI.create("https://hub.test/x"), location))
        .hasMessageContaining("a redirect to");
  }

  @Test
  void theProxyVariablesAreHonoured() throws IOException {
    try (FakeHub proxy = new FakeHub()) {
      proxy.files.putAll(server.files);
      proxy.requiredProxyLogin =
          "Basic " + Base64.getEncoder().encodeToString("ann:p@ss".getBytes(UTF_8));
      environment.put("http_proxy", proxy.address().replace("//", "//ann:p%40ss@"));
      fetch();
      assertThat(server.requests).isEmpty();
      assertThat(proxy.downloads().get(0).address()).startsWith(server.address());

      environment.put("NO_PROXY", ".example.org, 127.0.0.1");
      environment.put("HF_HUB_CACHE", home.resolve("other").toString());
      fetch();
      assertThat(server.downloads()).hasSize(1);
    }
  }

  @Test
  void offlineItSaysWhatToRunAndContactsNothing() {
    environment.put("HF_HUB_OFFLINE", "true");

    assertRefused("HF_HUB_OFFLINE is set", "`longcoref model fetch --encoder " + SNAPSHOT + "`");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aCacheThatCannotBeWrittenIsNamed() throws IOException {
    environment.put("HF_HOME", Files.createFile(home.resolve("a file")).toString());

    assertRefused("cannot be written", "Set HF_HOME");
  }

  @Test
  void threadsThatWantOneFileDownloadItOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<Path> file :
        threads.invokeAll(Collections.<Callable<Path>>nCopies(4, this::fetch))) {
      assertThat(file.get()).hasBinaryContent(server.files.get(FILE));
    }
    threads.shutdown();
    assertThat(server.downloads()).hasSize(1);
  }

  @Test
  void neitherAConfigNorAServerCanNameAPathOutsideTheCache() {
    assertThatThrownBy(() -> Snapshot.parse("../up")).hasMessageContaining("not a hub id");
    assertThatThrownBy(() -> Snapshot.parse("a/b@../up")).hasMessageContaining("not a hub id");
    assertThatThrownBy(() -> hub().fetch(SNAPSHOT, Map.of("../up", "")))
        .hasMessageContaining("not a plain file name");
    server.commit = "../up";
    assertFails("names no commit");
  }

  @Test
  void theMostSpecificVariableChoosesTheCache() {
    environment.put("XDG_CACHE_HOME", "/x");
    assertThat(new HubSettings(environment).hubCache()).hasToString("/x/huggingface/hub");
    environment.put("HF_HOME", "~/h");
    assertThat(new HubSettings(environment).hubCache()).isEqualTo(home.resolve("h/hub"));
    environment.put("HF_HUB_CACHE", "/c");
    assertThat(new HubSettings(environment).hubCache()).hasToString("/c");
  }

  private void publish(int size) {
    byte[] bytes = new byte[size];
    new Random(1).nextBytes(bytes);
    server.files.put(FILE, bytes);
  }

  private Hub hub() {
    return new Hub(environment, new PrintWriter(messages, true), Duration.ofMillis(1));
  }

  private Path fetch() throws IOException {
    return hub().fetch(SNAPSHOT, Map.of(FILE, server.sha256(FILE))).resolve(FILE);
  }

  /** The call was right, so this is no bad input. */
  private void assertFails(String... parts) {
    assertThatThrownBy(this::fetch)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(parts);
  }

  private void assertRefused(String... parts) {
    assertThatThrownBy(this::fetch)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(parts);
  }
}
