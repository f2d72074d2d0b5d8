package org.longcoref.run;

import java.util.Locale;

/**
 * The tables below a run's stats/. Each but the replay is the result of the .sql file of its name.
 */
public enum StatsTable {
  SUMMARY,
  ERROR_REASONS,
  DOCUMENT_LENGTHS,
  DOCUMENT_MISSES(10),
  TOP_ENTITIES(15),
  TOP_NAMES(15),
  TOP_SPEAKERS(15),
  ENTITY_TYPES(15),
  ENTITY_FREQUENCY,
  ENTITY_SPREAD,
  OUTCOMES,
  TIMELINE,
  FLAGGED_DOCUMENTS,
  GROUP_COUNT,
  GROUP_SIZES,
  GROUP_TYPES,
  GROUP_NAMES,
  GROUP_GENDERS,
  REPLAY;

  /** No query gives more, whatever the corpus: each is a list of the best, or has few groups. */
  public static final int MOST_ROWS = 1000;

  private final int rowsShown;

  StatsTable() {
    this(MOST_ROWS);
  }

  StatsTable(int rowsShown) {
    this.rowsShown = rowsShown;
  }

  /** Whether it is written only where there are groups to compare. */
  public boolean isByGroup() {
    return name().startsWith("GROUP_");
  }

  public String folderName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** How many of its first rows the report takes. */
  public int rowsShown() {
    return rowsShown;
  }
}
