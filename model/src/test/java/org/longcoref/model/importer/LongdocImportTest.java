package org.longcoref.model.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;
import org.longcoref.Corpora;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.longdoc.LongdocParityTest;
import org.longcoref.model.longdoc.LongdocShape;
import org.longcoref.model.pickle.Checkpoint;
import org.longcoref.model.torch.Weights;

class LongdocImportTest {
  @TempDir Path folder;
  private Path checkpoint;
  private LongdocSettings settings;

  @BeforeEach
  void read() {
    checkpoint = Corpora.path("parity/longdoc-mean/model.pth");
    settings = new LongdocSettings(checkpoint, Checkpoint.data(checkpoint, "config").path("model"));
  }

  @Test
  void theWrongEncoderIsRefusedAndNothingIsLeft() throws IOException {
    String narrow = TinyModel.encoder(folder.resolve("narrow")).toString();
    String withoutSpeakers = Corpora.path("parity/longdoc-gated/doc_encoder").toString();

    assertRefused(
        new LongdocImport(checkpoint, narrow, null),
        "has the shape [1, 32], where its settings and the encoder make [1, 16]");
    assertRefused(
        new LongdocImport(checkpoint, withoutSpeakers, null),
        "[SPEAKER_START], which the encoder lacks");
  }

  @Test
  void theUntrainedEncoderIsNeverTakenForTheTrainedOne() throws IOException {
    Files.copy(checkpoint, folder.resolve("model.pth"));

    assertRefused(
        new LongdocImport(folder, null, null),
        "has no doc_encoder/ beside it. Name that encoder with --encoder");
  }

  @Test
  void whatIsNoCheckpointIsRefused() {
    assertRefused(
        new LongdocImport(folder, null, null), "There is no " + folder.resolve("model.pth"));
    assertRefused(
        new LongdocImport(checkpoint.resolveSibling("doc_encoder/pytorch_model.bin"), null, null),
        "has no longdoc configuration");
    assertRefused(new LongdocImport(checkpoint, null, "nw"), "trained without genres");
  }

  @Test
  void aVariantOfTheNetworkThatIsNotSupportedIsNamed() {
    ((ObjectNode) settings.model().get("memory")).put("entity_rep", "max");

    assertThatThrownBy(settings::requireSupported)
        .hasMessageContaining(
            "model.memory.entity_rep = \"max\". Only a checkpoint with wt_avg or learned_avg");
  }

  @Test
  void theChosenGenreGoesIntoTheLinkScorersBias() {
    ((ObjectNode) settings.model().get("metadata_params")).put("use_genre_feature", true);
    LongdocShape shape = settings.shape(32);
    int feature = settings.size("memory.emb_size", 1);
    int inputs = 3 * shape.width() + 3 * feature;
    Map<String, Weights> tensors = new HashMap<>(Checkpoint.tensors(checkpoint, "model"));
    Weights layer = Weights.zeros(shape.hidden(), inputs);
    layer.values()[2 * inputs - 1] = 2; // The second unit, and the genre's last dimension.
    Weights genres = Weights.zeros(7, feature);
    Arrays.fill(genres.values(), 3 * feature, 4 * feature, 5); // The fourth genre is nw.
    tensors.put("memory_net.mem_coref_mlp.fc_layers.0.weight", layer);
    tensors.put("genre_embeddings.weight", genres);
    float[] bias = tensors.get("memory_net.mem_coref_mlp.fc_layers.0.bias").values().clone();

    assertThat(
            LongdocWeights.convert(tensors, settings, 32, settings.genre("wb"))
                .get("heads.link.mention.bias")
                .values())
        .isEqualTo(bias);
    bias[1] += 10;
    assertThat(
            LongdocWeights.convert(tensors, settings, 32, settings.genre(null))
                .get("heads.link.mention.bias")
                .values())
        .isEqualTo(bias);
    assertThatThrownBy(() -> settings.genre("novel"))
        .hasMessageContaining("one of: bc, bn, mz, nw, pt, tc, wb");
  }

  @Test
  void aKilledImportCanBeRepeatedAndItsEncoderIsChecked() throws IOException {
    Path output = folder.resolve("model");
    Files.createDirectories(output.resolve(".longcoref-draft"));
    Files.writeString(output.resolve(ModelFiles.WEIGHTS), "half");

    new LongdocImport(checkpoint, null, null).into(output, LongdocParityTest.QUIET);

    assertThat(output.toFile().list())
        .containsExactlyInAnyOrder("config.json", "weights.safetensors", "encoder");
    Path weights =
        Encoders.filesOf(ModelLocator.locate(output.toString(), LongdocParityTest.QUIET).encoder())
            .get(2);
    Files.write(weights, new byte[(int) Files.size(weights)]);
    assertThatThrownBy(() -> ModelLocator.locate(output.toString(), LongdocParityTest.QUIET))
        .hasMessageContaining(weights + " is damaged");
  }

  private void assertRefused(LongdocImport importing, String message) {
    Path output = folder.resolve("model");
    assertThatThrownBy(() -> importing.into(output, LongdocParityTest.QUIET))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
    assertThat(output).doesNotExist();
  }
}
