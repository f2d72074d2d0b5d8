package org.longcoref.model.torch;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A TorchScript module made from source, with a table of named weights on one device.
 *
 * <p>The networks are written in TorchScript because DJL's arrays lack fused attention and bf16,
 * and cost a native call for each operator. Once the weights are stored, any thread may call.
 *
 * <p>Arguments cross as: {@code int[]} and {@code float[]}, a flat tensor on the CPU that is valid
 * only during the call; {@code long[]}, a list of ints; a {@link Value}; or a boxed scalar or
 * string.
 */
public class Script implements AutoCloseable {
  private static final int FILL_CHUNK = 1 << 18;
  private static final ThreadLocal<long[]> CALLS = ThreadLocal.withInitial(() -> new long[1]);

  private final PtNDManager manager;
  private final PtSymbolBlock module;

  /** Compiles the sources together. The device is named as PyTorch names it: "cpu" or "cuda:0". */
  public Script(String device, List<URL> sources) {

    manager = (PtNDManager) Torch.engine().newBaseManager(Device.cpu());
    try {
      InputStream archive = new ByteArrayInputStream(ScriptArchive.of(sources));
      module = ExitGate.through(() -> load(archive));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    run("start", device);
  }

  /** The resource {@code name.torchscript} in a class's package. */
  public static URL source(Class<?> beside, String name) {
    return Objects.requireNonNull(beside.getResource(name + ".torchscript"), name);
  }

  /** To any script, so far. */
  public static long callsByThisThread() {
    return CALLS.get()[0];
  }

  /** Puts a tensor in the table, in fp32. */
  public void store(String name, Weights weights) {
    run("allocate", name, Arrays.stream(weights.shape()).asLongStream().toArray());
    float[] values = weights.values();
    for (int at = 0; at < values.length; at += FILL_CHUNK) {
      run(
          "fill",
          name,
          at,
          Arrays.copyOfRange(values, at, Math.min(values.length, at + FILL_CHUNK)));
    }
  }

  /** A tensor of the table, flattened. */
  public float[] fetch(String name) {
    return floats("fetch", name);
  }

  public void run(String method, Object... arguments) {
    call(method, arguments).close();
  }

  /** Calls a method that returns an fp32 tensor on the CPU, and flattens it. */
  public float[] floats(String method, Object... arguments) {
    try (Value result = call(method, arguments);
        NDArray tensor = result.handle.toTensor(manager)) {
      return tensor.size() == 0 ? new float[0] : tensor.toFloatArray();
    }
  }

  public Value call(String method, Object... arguments) {
    CALLS.get()[0]++;
    // The optimiser recompiles for every new shape, and no two batches have the same one.
    JniUtils.setGraphExecutorOptimize(false);
    Staging staging = Staging.begin();
    IValue[] values = new IValue[arguments.length];
    try (NDList tensors = new NDList()) {
      for (int at = 0; at < values.length; at++) {
        values[at] = convert(arguments[at], staging, tensors);
      }
      return new Value(ExitGate.through(() -> IValueUtils.runMethod(module, method, values)));
    } finally {
      for (int at = 0; at < values.length; at++) {
        if (values[at] != null && !(arguments[at] instanceof Value)) {
          values[at].close();
        }
      }
    }
  }

  /**
   * Calls a method with autograd on. It takes one {@code Dict[str, Tensor]} of {@code int[]} and
   * {@code float[]} values, since DJL passes nothing but tensors that way.
   */
  public float[] floatsWithGradients(String method, Map<String, ?> arrays) {
    JniUtils.setGraphExecutorOptimize(false);
    JniUtils.setGradMode(true);
    Staging staging = Staging.begin();
    try (NDList tensors = new NDList()) {
      arrays.forEach((name, array) -> stage(array, staging, tensors).setName("arrays." + name));
      stage(new int[1], staging, tensors).setName("module_method:" + method);
      try (NDList result = ExitGate.through(() -> IValueUtils.forward(module, tensors, true))) {
        return result.head().toFloatArray();
      }
    } finally {
      JniUtils.setGradMode(false);
    }
  }

  @Override
  public void close() {
    manager.close();
  }

  private PtSymbolBlock load(InputStream archive) {
    try {
      return JniUtils.loadModule(manager, archive, false, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private IValue convert(Object argument, Staging staging, NDList tensors) {
    if (argument instanceof Value value) {
      return value.handle;
    } else if (argument instanceof String text) {
      return IValue.from(text);
    } else if (argument instanceof Boolean flag) {
      return IValue.from(flag.booleanValue());
    } else if (argument instanceof Integer || argument instanceof Long) {
      return IValue.from(((Number) argument).longValue());
    } else if (argument instanceof Number number) {
      return IValue.from(number.doubleValue());
    } else if (argument instanceof long[] list) {
      return IValue.listFrom(list);
    }
    return IValue.from(stage(argument, staging, tensors));
  }

  private PtNDArray stage(Object array, Staging staging, NDList tensors) {
    PtNDArray tensor =
        array instanceof int[] ints
            ? staging.tensor(manager, ints)
            : staging.tensor(manager, (float[]) array);
    tensors.add(tensor);
    return tensor;
  }
}
