package org.longcoref.model;

/** What a model runs on. */
public enum Device {
  AUTO,
  CPU,
  GPU
}
