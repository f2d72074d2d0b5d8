package org.longcoref.update;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFolder;
import org.longcoref.run.UnitReport;
import scala.Tuple2;

/**
 * An update's second half: it rewrites the units that hold outdated rows, and merges small ones.
 */
public final class Revision {
  /** A large corpus is merged into units of at least this length, whatever it began with. */
  private static final long AMPLE_UNIT = 100_000;

  private static final int FEWEST_UNITS = 64;

  /**
   * Units that become one.
   *
   * @param firstNew the units from this number on are this update's. Only their errors still hold
   */
  record Group(List<UnitReport> units, int firstNew) {}

  private Revision() {}

  /** Gives the run's units as they then are. */
  public static List<UnitReport> apply(
      Difference difference, RunFolder folder, List<UnitReport> units, int firstNew, long unitWords)
      throws IOException {
    Map<Integer, UnitReport> result = new TreeMap<>();
    units.forEach(unit -> result.put(unit.unit(), unit));
    List<Group> groups =
        merged(List.copyOf(result.values()), unitWords).stream()
            .filter(
                group ->
                    group.size() > 1
                        || difference.tally().outdatedUnits.get(group.get(0).unit())
                        || (group.get(0).unit() < firstNew && group.get(0).counts().errors() > 0))
            .map(group -> new Group(group, firstNew))
            .toList();
    List<String> reports =
        groups.isEmpty() ? List.of() : rewrite(difference.amendments(), folder, groups);
    for (int at = 0; at < groups.size(); at++) {
      UnitReport revised = Manifest.JSON.readValue(reports.get(at), UnitReport.class);
      List<Integer> replaced = groups.get(at).units.stream().map(UnitReport::unit).toList();
      folder.replace(replaced, revised);
      replaced.forEach(result::remove);
      if (!revised.files().isEmpty()) {
        result.put(revised.unit(), revised);
      }
    }
    return List.copyOf(result.values());
  }

  /** Units of under half the length go together, until they are over half. */
  static List<List<UnitReport>> merged(List<UnitReport> units, long unitWords) {
    long half =
        Math.max(unitWords, Math.min(AMPLE_UNIT, UnitReport.totals(units).words() / FEWEST_UNITS))
            / 2;
    List<List<UnitReport>> groups = new ArrayList<>();
    List<UnitReport> open = new ArrayList<>();
    long words = 0;
    for (UnitReport unit : units) {
      if (unit.counts().words() >= half) {
        groups.add(List.of(unit));
        continue;
      }
      if (open.isEmpty()) {
        groups.add(open);
      }
      open.add(unit);
      words += unit.counts().words();
      if (words >= half) {
        open = new ArrayList<>();
        words = 0;
      }
    }
    return groups;
  }

  private static List<String> rewrite(
      JavaRDD<Verdict> amendments, RunFolder folder, List<Group> groups) throws IOException {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(amendments.context());
    Map<Integer, Integer> groupOfUnit = new HashMap<>();
    List<String> described = new ArrayList<>();
    for (Group group : groups) {
      group.units.forEach(unit -> groupOfUnit.put(unit.unit(), described.size()));
      described.add(Manifest.JSON.writeValueAsString(group));
    }
    RunParts run = RunParts.of(folder, spark);
    return amendments
        .mapToPair(verdict -> new Tuple2<>(groupOfUnit.get(verdict.stored().unit), verdict))
        .partitionBy(new HashPartitioner(groups.size()))
        .values()
        .zipPartitions(
            spark.parallelize(described, groups.size()),
            (verdicts, group) ->
                List.of(
                        Manifest.JSON.writeValueAsString(
                            new Rewriting(
                                    run,
                                    Manifest.JSON.readValue(group.next(), Group.class),
                                    verdicts)
                                .run()))
                    .iterator())
        .collect();
  }
}
