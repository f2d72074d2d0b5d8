package org.longcoref.update;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.longcoref.run.Manifest;

/** The sums of a {@link Difference}. */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Few enough to send to every task, and enough to pass over nearly all unchanged records. */
  private static final int ORDER_BITS = 22;

  private final TreeMap<Verdict.Kind, Long> byKind = new TreeMap<>();
  private final TreeMap<String, Long> rejected = new TreeMap<>();
  private long words;
  private long wordsToResolve;
  private long qualifiedIds;

  final BitSet outdatedUnits = new BitSet();
  final BitSet ordersToResolve = new BitSet();

  static int bitOf(long order) {
    return (int) ((order * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - ORDER_BITS));
  }

  Tally add(Verdict verdict) {
    byKind.merge(verdict.kind, 1L, Long::sum);
    if (verdict.kind == Verdict.Kind.REJECTED) {
      rejected.merge(Objects.requireNonNull(verdict.record().reason()), 1L, Long::sum);
    } else if (verdict.kind == Verdict.Kind.KEPT) {
      words += verdict.record().words();
    } else if (verdict.needsTheModel()) {
      words += verdict.record().words();
      wordsToResolve += verdict.record().words();
      ordersToResolve.set(bitOf(verdict.record().order()));
    }
    if (verdict.hasQualifiedId()) {
      qualifiedIds++;
    }
    if (!verdict.outdated().isEmpty()) {
      outdatedUnits.set(verdict.stored().unit);
    }
    return this;
  }

  Tally merge(Tally other) {
    other.byKind.forEach((kind, count) -> byKind.merge(kind, count, Long::sum));
    other.rejected.forEach((reason, count) -> rejected.merge(reason, count, Long::sum));
    words += other.words;
    qualifiedIds += other.qualifiedIds;
    wordsToResolve += other.wordsToResolve;
    outdatedUnits.or(other.outdatedUnits);
    ordersToResolve.or(other.ordersToResolve);
    return this;
  }

  /** Of today's input, less those that are rejected. */
  public long documents() {
    return count(Verdict.Kind.ADDED) + count(Verdict.Kind.CHANGED) + count(Verdict.Kind.KEPT);
  }

  /** Those that the run held. */
  public long documentsBefore() {
    return count(Verdict.Kind.REMOVED) + count(Verdict.Kind.CHANGED) + count(Verdict.Kind.KEPT);
  }

  public long qualifiedIds() {
    return qualifiedIds;
  }

  public long words() {
    return words;
  }

  public long wordsToResolve() {
    return wordsToResolve;
  }

  public Map<String, Long> rejected() {
    return Collections.unmodifiableMap(rejected);
  }

  public Manifest.Update changes() {
    return new Manifest.Update(
        count(Verdict.Kind.ADDED), count(Verdict.Kind.CHANGED), count(Verdict.Kind.REMOVED));
  }

  /** Whether no part would be written. */
  public boolean isNil() {
    return documents() == count(Verdict.Kind.KEPT) && rejected.isEmpty() && outdatedUnits.isEmpty();
  }

  private long count(Verdict.Kind kind) {
    return byKind.getOrDefault(kind, 0L);
  }
}
