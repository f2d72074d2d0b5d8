package org.longcoref.model.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;

class SafeTensorsTest {
  @TempDir Path folder;

  @Test
  void aTensorOfManyChunksReadsBackTheSame() {
    Weights written = Weights.zeros(700, 1001);
    Random random = new Random(0);
    for (int at = 0; at < written.values().length; at++) {
      written.values()[at] = (float) random.nextGaussian();
    }
    SafeTensors.write(folder.resolve("w"), Map.of("a.b", written));
    Weights read = SafeTensors.read(folder.resolve("w")).get("a.b");
    assertThat(read.shape()).containsExactly(700, 1001);
    assertThat(read.values()).isEqualTo(written.values());
  }

  @Test
  void halvesRoundToTheNearestAndAnOverflowIsRefused() {
    Path file = folder.resolve("w");
    SafeTensors.writeHalf(
        file, Map.of("a", new Weights(new int[] {3}, new float[] {1.0007f, -2, 65504})));

    assertThat(SafeTensors.read(file).get("a").values()).containsExactly(1025f / 1024, -2, 65504);
    assertThatThrownBy(
            () ->
                SafeTensors.writeHalf(
                    file, Map.of("a", new Weights(new int[] {1}, new float[] {7e4f}))))
        .hasMessageContaining("does not fit half precision");
  }

  @Test
  void aFileCutAnywhereIsReportedAsDamaged() throws IOException {
    Path file = folder.resolve("w");
    SafeTensors.writeHalf(file, Map.of("a", Weights.zeros(5)));
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> SafeTensors.read(file).forEach((name, tensor) -> {}))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("cannot be read as safetensors");
    }
  }
}
