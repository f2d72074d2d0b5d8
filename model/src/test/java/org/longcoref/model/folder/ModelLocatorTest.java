package org.longcoref.model.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;
import org.longcoref.model.hub.FakeHub;
import org.longcoref.model.hub.Hub;

class ModelLocatorTest {
  private static final PrintWriter QUIET = new PrintWriter(Writer.nullWriter());

  @TempDir Path home;
  private final FakeHub server = new FakeHub();
  private Map<String, String> environment;
  private Path bundled;
  private Encoders.Located encoder;

  @BeforeEach
  void publishAnEncoderAndBundleAModel() throws IOException {
    for (String file : List.of("config.json", "tokenizer.json", "pytorch_model.bin")) {
      server.files.put(file, ("the " + file).getBytes(UTF_8));
    }
    encoder =
        Encoders.locate(FakeHub.ID, new Hub(server.environment(home.resolve("author")), QUIET));
    environment = server.environment(home);
    bundled = model(home.resolve("jar/org/longcoref/models/small"), encoder.base(), "weights");
    Files.writeString(bundled.resolveSibling("index.txt"), "small\r\nlarge\n\n");
    server.requests.clear();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aHubIdIsPinnedToItsCommitAndChecksums() throws IOException {
    assertThat(encoder.base().revision()).isEqualTo(FakeHub.COMMIT);
    assertThat(encoder.base().files())
        .hasSize(3)
        .containsEntry("pytorch_model.bin", server.sha256("pytorch_model.bin"));

    Hub sameCache = new Hub(server.environment(home.resolve("author")), QUIET);
    assertThat(Encoders.locate(FakeHub.ID, sameCache)).isEqualTo(encoder);
    assertThat(Encoders.locate(FakeHub.ID + "@" + FakeHub.COMMIT, sameCache)).isEqualTo(encoder);
    assertThat(server.requests).isEmpty();
  }

  @Test
  void anEncoderThatIsNotThereIsExplained() {
    assertThatThrownBy(() -> Encoders.locate("acme/other", hub()))
        .hasMessageContaining("has no config.json in acme/other@main");
    assertThatThrownBy(() -> Encoders.locate("./gone", hub()))
        .hasMessageContaining("neither a folder nor a hub id");
    assertThatThrownBy(() -> Encoders.locate(bundled.toString(), hub()))
        .hasMessageContaining("has no tokenizer.json");
  }

  @Test
  void aBundledModelIsUnpackedAndItsBaseFetchedOnce() throws IOException {
    ModelFiles files = locate("small");
    assertThat(files.folder()).startsWith(home.resolve(".cache/longcoref/models"));
    assertThat(files.encoder().resolve("tokenizer.json")).hasContent("the tokenizer.json");
    server.requests.clear();
    Files.writeString(files.folder().resolve(ModelFiles.WEIGHTS), "damage");

    assertThat(locate("small")).isEqualTo(files);
    assertThat(files.folder().resolve(ModelFiles.WEIGHTS)).hasContent("weights");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void anUpgradeNeverFindsTheOldModelsFiles() throws IOException {
    ModelFiles old = locate("small");
    model(bundled, encoder.base(), "better weights");

    assertThat(locate("small").folder().resolve(ModelFiles.WEIGHTS)).hasContent("better weights");
    assertThat(old.folder().resolve(ModelFiles.WEIGHTS)).hasContent("weights");
    assertThat(locator().checksumOf(locate("small"))).isNotEqualTo(locator().checksumOf(old));
  }

  @Test
  void aBundledModelWorksWithoutACacheOfItsOwn() throws IOException {
    environment.put("LONGCOREF_CACHE", Files.createFile(home.resolve("a file")).toString());

    assertThat(locate("small").folder().resolve(ModelFiles.WEIGHTS)).hasContent("weights");
  }

  @Test
  void anUnknownNameListsTheBundledOnes() {
    assertThatThrownBy(() -> locate("smal"))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "There is no model \"smal\". Name a model folder or a bundled model: small, large.");
  }

  @Test
  void aFolderWithItsOwnEncoderNeedsNoHubAndIsKnownByItsContents() throws IOException {
    Path here = model(home.resolve("here"), null, "weights");
    assertThatThrownBy(() -> locate(here)).hasMessageContaining("has no encoder/ folder");
    Path there = model(home.resolve("there"), null, "weights");
    Encoders.copyInto(encoder.folder(), here);
    Path copy = Encoders.copyInto(encoder.folder(), there);

    assertThat(locate(there).encoder()).isEqualTo(copy);
    assertThat(locator().checksumOf(locate(there))).isEqualTo(locator().checksumOf(locate(here)));
    Files.writeString(copy.resolve("pytorch_model.bin"), "another encoder");
    assertThat(locator().checksumOf(locate(there)))
        .isNotEqualTo(locator().checksumOf(locate(here)));
    assertThat(server.requests).isEmpty();
  }

  @Test
  void changedWeightsOrAChangedCopyOfTheBaseAreRefused() throws IOException {
    Path folder = model(home.resolve("mine"), encoder.base(), "weights");
    Files.writeString(
        Encoders.copyInto(encoder.folder(), folder).resolve("tokenizer.json"), "other");
    assertThatThrownBy(() -> locate(folder))
        .hasMessageContaining("tokenizer.json is damaged or replaced");

    Files.writeString(folder.resolve(ModelFiles.WEIGHTS), "other");
    assertThatThrownBy(() -> locate(folder))
        .hasMessageContaining("weights.safetensors is damaged or replaced");
  }

  @Test
  void aRecheckFindsAndMendsDamageThatLeftNoTrace() throws IOException {
    byte[] large = new byte[5_000_000];
    server.files.put("model.safetensors", large);
    var base = Encoders.locate(FakeHub.ID, hub()).base();
    ModelFiles files = locate(model(home.resolve("mine"), base, "weights"));
    Path blob = files.encoder().resolve("model.safetensors").toRealPath();
    var written = Files.getLastModifiedTime(blob);
    byte[] rotten = large.clone();
    rotten[7] = 1;
    Files.setLastModifiedTime(Files.write(blob, rotten), written);

    locator().recheck(files);

    assertThat(blob).hasBinaryContent(large);
  }

  private static Path model(Path folder, ModelConfig.Base base, String weights) throws IOException {
    Files.writeString(Files.createDirectories(folder).resolve(ModelFiles.WEIGHTS), weights);
    var provenance =
        ModelConfig.JSON.createObjectNode().put("weights_sha256", DigestUtils.sha256Hex(weights));
    new ModelConfig(
            1, "small", "", base, true, "bilinear", ModelConfig.JSON.createObjectNode(), provenance)
        .write(folder);
    return folder;
  }

  private Hub hub() {
    return new Hub(environment, QUIET);
  }

  private ModelLocator locator() throws IOException {
    ClassLoader jar = new URLClassLoader(new URL[] {home.resolve("jar").toUri().toURL()}, null);
    return new ModelLocator(new BundledModels(jar), hub(), QUIET);
  }

  private ModelFiles locate(Object nameOrFolder) throws IOException {
    return locator().files(nameOrFolder.toString());
  }
}
