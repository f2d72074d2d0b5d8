package org.longcoref.update;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.Packed;
import org.longcoref.plan.Ids;
import org.longcoref.tables.Table;
import scala.Tuple2;

/**
 * What an update does about a document of the input, of the run, or of both. No record, for Kryo's
 * sake.
 */
final class Verdict implements Serializable {
  private static final long serialVersionUID = 1L;

  enum Kind {
    ADDED,
    CHANGED,
    REJECTED,
    /** Its rows stay, though perhaps with another place or other kept columns. */
    KEPT,
    REMOVED,
    /** Its rows go, since others take their place. */
    SUPERSEDED
  }

  /** A record of the input, once its id is unique. */
  static final class Settled implements Serializable {
    private static final long serialVersionUID = 1L;

    final String id;
    private final Tuple2<long[], String[]> packed;
    private final boolean qualified;

    Settled(InputRecord given, Ids ids) {
      InputRecord record = ids.settle(given);
      this.id = record.id();
      this.packed = Packed.of(record);
      this.qualified = !id.equals(given.id());
    }
  }

  final Kind kind;
  private final @Nullable Stored stored;
  private final @Nullable Settled today;

  private Verdict(Kind kind, @Nullable Stored stored, @Nullable Settled today) {
    this.kind = kind;
    this.stored = stored;
    this.today = today;
  }

  /** On all that has one id. A run holds an id twice only after an update was killed. */
  static List<Verdict> on(Iterable<Settled> inInput, Iterable<Stored> inRun) {
    List<Stored> unclaimed = new ArrayList<>();
    inRun.forEach(unclaimed::add);
    unclaimed.sort(Comparator.comparingInt(stored -> -stored.unit));
    boolean known = !unclaimed.isEmpty();
    List<Verdict> verdicts = new ArrayList<>();
    for (Settled settled : inInput) {
      InputRecord record = Packed.open(settled.packed);
      Stored same =
          record.isRejected()
              ? null
              : unclaimed.stream()
                  .filter(stored -> stored.hasContentOf(record))
                  .findFirst()
                  .orElse(null);
      unclaimed.remove(same);
      Kind kind =
          record.isRejected()
              ? Kind.REJECTED
              : same != null ? Kind.KEPT : known ? Kind.CHANGED : Kind.ADDED;
      verdicts.add(new Verdict(kind, same, settled));
    }
    for (Stored stored : unclaimed) {
      boolean accounted = verdicts.stream().anyMatch(verdict -> verdict.kind != Kind.REJECTED);
      verdicts.add(new Verdict(accounted ? Kind.SUPERSEDED : Kind.REMOVED, stored, null));
    }
    return verdicts;
  }

  /** With digests for its content, and its settled id. */
  InputRecord record() {
    return Packed.open(Objects.requireNonNull(today).packed);
  }

  Stored stored() {
    return Objects.requireNonNull(stored);
  }

  boolean hasQualifiedId() {
    return (kind == Kind.KEPT || needsTheModel()) && Objects.requireNonNull(today).qualified;
  }

  boolean needsTheModel() {
    return kind == Kind.ADDED || kind == Kind.CHANGED;
  }

  /** The tables in which the stored rows cannot stay as they are. */
  Set<Table> outdated() {
    Set<Table> tables = EnumSet.noneOf(Table.class);
    if (kind == Kind.KEPT) {
      if (!stored().hasColumnsOf(record())) {
        tables.add(Table.CACHE_STATS);
      }
      if (!stored().hasPlaceOf(record())) {
        tables.add(Table.DOCUMENTS);
      }
    } else if (stored != null) {
      tables.addAll(EnumSet.complementOf(EnumSet.of(Table.ERRORS)));
    }
    return tables;
  }
}
