package org.longcoref.input;

import java.util.Locale;

/** What quotation marks mean in CSV and TSV. */
public enum Quoting {
  /** RFC 4180: a mark within a quoted cell is doubled. */
  STANDARD,
  /** Such a mark follows a backslash, as Spark and MySQL write it. */
  BACKSLASH,
  /** Marks are text, and every line is a row. */
  NONE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
