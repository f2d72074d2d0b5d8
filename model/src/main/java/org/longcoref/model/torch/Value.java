package org.longcoref.model.torch;

import ai.djl.pytorch.jni.IValue;

/** Something that a script returned, left where it is until it is passed back or closed. */
public final class Value implements AutoCloseable {
  final IValue handle;

  Value(IValue handle) {
    this.handle = handle;
  }

  @Override
  public void close() {
    handle.close();
  }
}
