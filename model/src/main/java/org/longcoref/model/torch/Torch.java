package org.longcoref.model.torch;

import ai.djl.engine.Engine;
import ai.djl.engine.StandardCapabilities;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.Utils;
import ai.djl.util.cuda.CudaUtils;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The way into DJL: everything that touches it calls here first. */
public final class Torch {
  private static final ThreadLocal<Integer> THREADS = ThreadLocal.withInitial(() -> 0);

  private Torch() {}

  /** Without this, DJL reports to a cloud metadata address when it starts. */
  public static void goOffline() {
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
  }

  static Engine engine() {
    goOffline();
    CudaNatives.prepare();
    return Engine.getEngine("PyTorch");
  }

  public static String version() {
    return "PyTorch " + engine().getVersion() + " through DJL " + Engine.getDjlVersion();
  }

  public static int gpuCount() {
    return engine().getGpuCount();
  }

  public static String whyNoGpu() {
    // DJL looks for CUDA only once, so the engine must first have shown it where to look.
    boolean built = engine().hasCapability(StandardCapabilities.CUDA);
    boolean unused = CudaUtils.hasCuda() && !built;
    return unused ? "this build has no CUDA natives" : "CUDA finds no GPU";
  }

  /** Empty if the natives have code for this GPU. */
  public static Optional<String> whyUnusable(int gpu) {
    return whyUnusable(capabilityOf(gpu), Utils.getEnvOrSystemProperty("PYTORCH_FLAVOR", ""));
  }

  /** Blackwell, from compute capability 10.0 on, needs CUDA 12.8. */
  static Optional<String> whyUnusable(int capability, String flavor) {
    Matcher cuda = Pattern.compile("cu(\\d\\d)(\\d)").matcher(flavor);
    return capability >= 100
            && cuda.lookingAt()
            && Integer.parseInt(cuda.group(1) + cuda.group(2)) < 128
        ? Optional.of(
            "the GPU has compute capability %d.%d, which needs CUDA 12.8, and this build has %s.%s"
                .formatted(capability / 10, capability % 10, cuda.group(1), cuda.group(2)))
        : Optional.empty();
  }

  /** Fused attention needs an Ampere GPU or later. */
  public static boolean hasFlashAttention(int gpu) {
    return capabilityOf(gpu) >= 80;
  }

  private static int capabilityOf(int gpu) {
    engine();
    return Integer.parseInt(CudaUtils.getComputeCapability(gpu));
  }

  /** Sets how many threads the calling thread's operators use. */
  public static void useThreads(int threads) {
    if (THREADS.get() != threads) {
      engine();
      // Asking first makes PyTorch apply its default now, and not over our setting later.
      int unused = JniUtils.getNumThreads();
      JniUtils.setNumThreads(threads);
      THREADS.set(threads);
    }
  }

  /** How many threads the calling thread's operators use. */
  public static int threads() {
    return Math.max(1, THREADS.get());
  }

  /** Runs some work on the calling thread alone. */
  public static void onOneThread(Runnable work) {
    int before = threads();
    useThreads(1);
    try {
      work.run();
    } finally {
      useThreads(before);
    }
  }

  public static boolean isOutOfDeviceMemory(RuntimeException failure) {
    String message = String.valueOf(failure.getMessage());
    return Stream.of("CUDA out of memory", "CUDA error: out of memory", "_STATUS_ALLOC_FAILED")
        .anyMatch(message::contains);
  }
}
