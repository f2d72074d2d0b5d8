package org.longcoref.model.torch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TorchTest {
  @Test
  void aBlackwellGpuIsRefusedByNativesThatPredateIt() {
    assertThat(Torch.whyUnusable(120, "cu124"))
        .contains(
            "the GPU has compute capability 12.0, which needs CUDA 12.8, and this build has 12.4");
    assertThat(Torch.whyUnusable(100, "cu128")).isEmpty();
    assertThat(Torch.whyUnusable(90, "cu124")).isEmpty();
  }
}
