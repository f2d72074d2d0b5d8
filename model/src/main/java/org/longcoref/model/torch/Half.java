package org.longcoref.model.torch;

/** IEEE half precision, which Java converts by itself only from version 20. */
public final class Half {
  private static final float LARGEST = 65504f;

  private Half() {}

  public static float toFloat(short half) {
    int magnitude = (half & 0x7fff) << 13;
    float value =
        magnitude >= 0x7c00 << 13
            ? Float.intBitsToFloat(magnitude | 0x7f800000)
            : Float.intBitsToFloat(magnitude) * 0x1p112f;
    return half < 0 ? -value : value;
  }

  static short of(float value) {
    float magnitude = Math.abs(value);
    if (!(magnitude <= LARGEST)) {
      throw new IllegalArgumentException(value + " does not fit half precision");
    }
    int bits = Float.floatToRawIntBits(magnitude * 0x1p-112f);
    int rounded = (bits + 0xfff + ((bits >> 13) & 1)) >> 13;
    return (short) ((Float.floatToRawIntBits(value) >>> 16 & 0x8000) | rounded);
  }
}
