package org.longcoref.model.torch;

import java.util.Arrays;

/** A tensor on the Java heap, in row-major order. */
@SuppressWarnings("ArrayRecordComponent") // Too large to box or to copy.
public record Weights(int[] shape, float[] values) {
  public Weights {
    if (sizeOf(shape) != values.length) {
      throw new IllegalArgumentException(
          values.length + " values do not fill " + Arrays.toString(shape));
    }
  }

  public static Weights zeros(int... shape) {
    return new Weights(shape, new float[sizeOf(shape)]);
  }

  /** Joins tensors along their first dimension. */
  public static Weights stack(Weights... parts) {
    int[] shape = parts[0].shape.clone();
    shape[0] = Arrays.stream(parts).mapToInt(part -> part.shape[0]).sum();
    Weights whole = zeros(shape);
    int at = 0;
    for (Weights part : parts) {
      System.arraycopy(part.values, 0, whole.values, at, part.values.length);
      at += part.values.length;
    }
    return whole;
  }

  static int sizeOf(int[] shape) {
    return Arrays.stream(shape).reduce(1, Math::multiplyExact);
  }
}
