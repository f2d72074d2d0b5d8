package org.longcoref.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.BadInputException;

class GpuAssignmentTest {
  @ParameterizedTest
  @CsvSource({",,0", "5,,5", "5,'4,5',1", "5,5,0", "1,'6, 7',1", "GPU-b2,'GPU-a1, GPU-b2',1"})
  void anAddressBecomesTheNumberThatCudaUses(String address, String visible, int ordinal) {
    assertThat(GpuAssignment.ordinal(address, visible)).isEqualTo(ordinal);
  }

  @Test
  void anAddressThatCannotBePlacedIsRefused() {
    assertThatThrownBy(() -> GpuAssignment.ordinal("GPU-b2", null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("\"GPU-b2\"")
        .hasMessageContaining("by index");
  }
}
