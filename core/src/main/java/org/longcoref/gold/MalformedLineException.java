package org.longcoref.gold;

import org.longcoref.BadInputException;

/** A line of a labelled file is wrong. */
public final class MalformedLineException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final String complaint;

  MalformedLineException(String source, int line, String complaint) {
    super(source + ", line " + line + ": " + complaint);
    this.line = line;
    this.complaint = complaint;
  }

  /** Counted from 1. */
  public int line() {
    return line;
  }

  /** The message, less the place. */
  public String complaint() {
    return complaint;
  }
}
