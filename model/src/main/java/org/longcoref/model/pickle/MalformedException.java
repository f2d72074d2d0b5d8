package org.longcoref.model.pickle;

import java.io.IOException;

/** A checkpoint breaks its format or a limit. The message is a clause that says how. */
final class MalformedException extends IOException {
  private static final long serialVersionUID = 1L;

  MalformedException(String clause) {
    super(clause);
  }
}
