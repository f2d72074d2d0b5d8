package org.longcoref.model;

/** The number format of the encoder's matrix products. The heads always use fp32. */
public enum Precision {
  AUTO,
  FP32,
  FP16,
  BF16,
  INT8
}
