package org.longcoref.model;

import java.util.Locale;
import org.longcoref.BadInputException;
import org.longcoref.model.encoder.Longformer;
import org.longcoref.model.torch.Processor;
import org.longcoref.model.torch.Torch;

/** The device and precision in use, with nothing left automatic, and a phrase that tells them. */
public record Hardware(
    Device device, int gpu, Precision precision, int threads, String description) {
  public static Hardware choose(HardwareRequest request) {
    int gpus = request.device() == Device.CPU ? 0 : Torch.gpuCount();
    String reason =
        request.gpu() < gpus
            ? Torch.whyUnusable(request.gpu()).orElse(null)
            : gpus == 0
                ? Torch.whyNoGpu()
                : "GPU " + request.gpu() + " is assigned, but CUDA sees only " + gpus;
    if (reason == null) {
      return onGpu(request);
    }
    if (request.device() == Device.GPU) {
      throw new BadInputException(
          "No GPU can be used: " + reason + ". Use --device cpu, or see docs/cluster.md.");
    }
    Precision precision = request.precision() == Precision.AUTO ? bestOnCpu() : request.precision();
    if (precision == Precision.FP16) {
      throw new BadInputException("fp16 needs a GPU. On a CPU use --precision fp32, bf16 or int8.");
    }
    if (precision == Precision.INT8 && !Processor.isX86()) {
      throw new BadInputException("int8 needs an x86 processor. Use --precision auto or fp32.");
    }
    String why = request.device() == Device.AUTO ? " (" + reason + ")" : "";
    return new Hardware(
        Device.CPU, 0, precision, request.threads(), "the CPU in " + spell(precision) + why);
  }

  /** How the encoder computes here, given that it is this wide in each attention head. */
  Longformer.Arithmetic arithmetic(int headWidth) {
    boolean onGpu = device == Device.GPU;
    Longformer.Format format = Longformer.Format.valueOf(precision.name());
    boolean reduced = precision != Precision.FP32;
    return new Longformer.Arithmetic(
        format,
        onGpu,
        onGpu && reduced && headWidth % 8 == 0 && Torch.hasFlashAttention(gpu),
        !onGpu && reduced && Processor.hasBf16(),
        Processor.hasAvx512(),
        !onGpu && precision == Precision.BF16 && Processor.hasAmx());
  }

  private static Hardware onGpu(HardwareRequest request) {
    Precision precision =
        request.precision() == Precision.AUTO ? Precision.FP16 : request.precision();
    if (precision == Precision.INT8) {
      throw new BadInputException("int8 is for CPUs. On a GPU use --precision fp16, bf16 or fp32.");
    }
    return new Hardware(
        Device.GPU,
        request.gpu(),
        precision,
        request.threads(),
        "GPU " + request.gpu() + " in " + spell(precision));
  }

  private static Precision bestOnCpu() {
    if (Processor.hasAmx()) {
      return Precision.BF16;
    }
    return Processor.hasAvx2() ? Precision.INT8 : Precision.FP32;
  }

  private static String spell(Precision precision) {
    return precision.name().toLowerCase(Locale.ROOT);
  }
}
