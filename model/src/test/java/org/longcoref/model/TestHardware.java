package org.longcoref.model;

import org.longcoref.model.encoder.Longformer;

/** The hardware on which exact answers are expected. */
public final class TestHardware {
  public static final Hardware FP32 =
      cpu(Precision.FP32, Runtime.getRuntime().availableProcessors());

  /** A toy model's operators are too small to share out. */
  public static final Hardware ONE_THREAD = cpu(Precision.FP32, 1);

  private TestHardware() {}

  public static Hardware cpu(Precision precision, int threads) {
    return Hardware.choose(new HardwareRequest(Device.CPU, 0, precision, threads));
  }

  public static Longformer.Arithmetic arithmetic(Hardware cpu) {
    return cpu.arithmetic(64);
  }
}
