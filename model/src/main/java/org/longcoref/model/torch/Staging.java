package org.longcoref.model.torch;

import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A thread's native memory for the arguments of one call. DJL would allocate a buffer for each, and
 * only a garbage collection would free them.
 */
final class Staging {
  private static final ThreadLocal<Staging> OF_THREAD = ThreadLocal.withInitial(Staging::new);

  private ByteBuffer memory = ByteBuffer.allocateDirect(1 << 16);
  private int used;

  /** Reclaims what the thread's previous call used. */
  static Staging begin() {
    Staging staging = OF_THREAD.get();
    staging.used = 0;
    return staging;
  }

  PtNDArray tensor(PtNDManager manager, int[] values) {
    ByteBuffer slice = take(values.length);
    slice.asIntBuffer().put(values);
    return manager.create(slice, new Shape(values.length), DataType.INT32);
  }

  PtNDArray tensor(PtNDManager manager, float[] values) {
    ByteBuffer slice = take(values.length);
    slice.asFloatBuffer().put(values);
    return manager.create(slice, new Shape(values.length), DataType.FLOAT32);
  }

  private ByteBuffer take(int count) {
    int bytes = Math.multiplyExact(count, 4);
    if (bytes > memory.capacity() - used) {
      // Earlier arguments keep the old buffer alive through their tensors.
      memory = ByteBuffer.allocateDirect(Math.max(2 * memory.capacity(), bytes));
      used = 0;
    }
    used += bytes;
    return memory.slice(used - bytes, bytes).order(ByteOrder.nativeOrder());
  }
}
