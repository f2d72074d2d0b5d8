package org.longcoref.model;

/** The hardware on which exact answers are expected. */
public final class TestHardware {
  public static final Hardware FP32 = cpu(Precision.FP32);

  private TestHardware() {}

  public static Hardware cpu(Precision precision) {
    return Hardware.choose(
        new HardwareRequest(Device.CPU, 0, precision, Runtime.getRuntime().availableProcessors()));
  }
}
