package org.longcoref.annotate;

/** Java ran out of memory. The message says which of the input is the likeliest cause. */
public final class OutOfMemory extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OutOfMemory(String message, Throwable cause) {
    super(message, cause);
  }
}
