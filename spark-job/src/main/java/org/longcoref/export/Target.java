package org.longcoref.export;

import java.util.Locale;

/** What a run can be exported to. */
public enum Target {
  JSONL,
  CONLL,
  CONLLU,
  RESOLVED,
  EDITS,
  HTML,
  CAST,
  NETWORK;

  /** As it is typed after --to. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
