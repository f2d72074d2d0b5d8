package org.longcoref.model.torch;

import ai.djl.engine.Engine;
import ai.djl.engine.StandardCapabilities;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.cuda.CudaUtils;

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
    goOffline();
    boolean unused = CudaUtils.hasCuda() && !engine().hasCapability(StandardCapabilities.CUDA);
    return unused ? "this build has no CUDA natives" : "CUDA finds no GPU";
  }

  /** Fused attention needs an Ampere GPU or later. */
  public static boolean hasFlashAttention(int gpu) {
    goOffline();
    return Integer.parseInt(CudaUtils.getComputeCapability(gpu)) >= 80;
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
    return message.contains("CUDA out of memory") || message.contains("CUBLAS_STATUS_ALLOC_FAILED");
  }
}
