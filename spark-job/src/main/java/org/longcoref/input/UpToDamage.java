package org.longcoref.input;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A stream that ends where another fails, so that what came before the failure is not lost. */
final class UpToDamage extends ProxyInputStream {
  private @Nullable IOException damage;

  UpToDamage(InputStream bytes) {
    super(bytes);
  }

  @Override
  protected void handleIOException(IOException failure) {
    damage = failure;
  }

  /** What has not been read: more bytes, or the failure. */
  InputStream rest() {
    IOException failure = damage;
    return failure == null ? in : new BrokenInputStream(() -> failure);
  }
}
