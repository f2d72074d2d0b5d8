package org.longcoref.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.longcoref.corpus.InputRecord;

/** Makes a unit's ids unique. Records that share one are all in that unit, in input order. */
public final class Ids {
  private final String commonFolder;
  private final Set<String> taken = new HashSet<>();
  private final Map<Long, String> sourceByIdentity = new HashMap<>();

  public Ids(String commonFolder) {
    this.commonFolder = commonFolder;
  }

  /** The record as it is, or under an id with its source, or rejected as a duplicate. */
  public InputRecord settle(InputRecord record) {
    if (record.isRejected()) {
      return record;
    }
    String first = sourceByIdentity.putIfAbsent(Records.identity(record), record.source());
    if (first != null) {
      return record.rejected(
          "duplicate_id",
          "Its id and text are also those of " + first + ", which comes first and is kept.");
    }
    return taken.add(record.id())
        ? record
        : record.withId(record.id() + "@" + StringUtils.removeStart(record.source(), commonFolder));
  }
}
