package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.model.KnownAnswer;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;

class ModelCommandTest {
  @TempDir Path folder;

  @Test
  void infoDescribesTheDefaultModelAndListsTheBundledOnes() throws IOException {
    Cli info = Cli.run("model", "info");

    assertThat(info.out())
        .contains("name: general", "  id: FacebookAI/roberta-base", "provenance:");
    assertThat(info.err()).contains("The bundled models are: general, literary");
    assertThat(
            ModelConfig.JSON
                .readTree(Cli.run("model", "info", "--model", "literary", "--json").out())
                .at("/base/revision")
                .asText())
        .hasSize(40);
  }

  @Test
  void fetchChecksTheKnownAnswerAndWritesACopyThatIsTheSameModel() throws IOException {
    ModelFiles model = TinyModel.create(folder.resolve("tiny"));
    assertThat(Cli.run("model", "fetch", model.folder()).err()).contains("records no known answer");
    recordAnswer(model, KnownAnswer.of(model));
    Path copy = folder.resolve("copy");

    Cli fetch = Cli.run("model", "fetch", model.folder().toUri(), "--output", copy);

    assertThat(fetch.status()).isZero();
    assertThat(fetch.err()).contains("gives its known answer");
    assertThat(ModelLocator.checksum(new ModelFiles(copy, copy.resolve("encoder"))))
        .isEqualTo(ModelLocator.checksum(model));
  }

  @Test
  void fetchFailsIfTheAnswerHasChanged() throws IOException {
    ModelFiles model = TinyModel.create(folder);
    recordAnswer(
        model, new KnownAnswer("Ann left, and she took it.", List.of(List.of(List.of(0, 6)))));

    Cli fetch = Cli.run("model", "fetch", folder);

    assertThat(fetch.status()).isEqualTo(1);
    assertThat(fetch.err())
        .contains("does not give its known answer", "found [[[0, 6]]] when it was made");
    assertThat(fetch.out()).isEmpty();
  }

  @Test
  void anImportedModelPassesFetchAndIsNeverOverwritten() throws IOException {
    Path checkpoint = Corpora.path("parity/longdoc-mean");

    assertThat(Cli.run("model", "import", checkpoint, "--output", folder).status()).isZero();
    assertThat(Cli.run("model", "info", folder).out())
        .contains("network: longdoc", "recall: false", "checkpoint_sha256: ");
    assertThat(Cli.run("model", "fetch", folder).err()).contains("gives its known answer");

    Cli again = Cli.run("model", "import", checkpoint, "--output", folder);
    assertThat(again.status()).isEqualTo(2);
    assertThat(again.err()).contains("is already there");
    Files.writeString(folder.resolve(ModelFiles.WEIGHTS), "cut short");
    assertThat(Cli.run("model", "fetch", folder).err()).contains("weights.safetensors is damaged");
  }

  @Test
  void wrongCallsEndInASentence() {
    assertThat(Cli.run("model").status()).isEqualTo(2);
    assertThat(Cli.run("model", "fetch", "literay").err())
        .contains("no model \"literay\"", "literary");
    assertThat(Cli.run("model", "info", folder).err()).contains("is not a model folder");
    assertThat(Cli.run("model", "info", "a", "--model", "b").err()).contains("Name one model");
  }

  private static void recordAnswer(ModelFiles model, KnownAnswer answer) throws IOException {
    ModelConfig config = model.config();
    ((ObjectNode) config.provenance()).set(KnownAnswer.FIELD, answer.toJson());
    config.write(model.folder());
  }
}
