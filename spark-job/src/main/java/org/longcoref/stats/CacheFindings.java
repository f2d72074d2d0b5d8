package org.longcoref.stats;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.longcoref.run.StatsTable;

/** What the statistics say of the cache that ran, and of the one that the corpus needs. */
final class CacheFindings {
  /** The share of entities for which the paper gives the share of misses. */
  private static final int TOP_PERCENT = 6;

  private final Statistics statistics;
  private final double missPercent;

  CacheFindings(Statistics statistics, double missPercent) {
    this.statistics = statistics;
    this.missPercent = missPercent;
  }

  List<String> sentences() {
    long mentions = statistics.total("mentions");
    if (mentions == 0) {
      return List.of();
    }
    List<String> found = new ArrayList<>(List.of(outcomes()));
    long misses = statistics.total("estimated_misses");
    found.add(
        Statistics.say(
            "Estimated misses: %,d, or %.2f%% of %,d mentions.",
            misses, Statistics.percent(misses, mentions), mentions));
    if (statistics.total("labelled_documents") > 0) {
      long gold = statistics.total("gold_mentions");
      found.add(
          Statistics.say(
              "Gold misses, by the input's labels: %,d, or %.2f%% of %,d gold mentions.",
              statistics.total("gold_misses"),
              Statistics.percent(statistics.total("gold_misses"), gold),
              gold));
    }
    if (ofEntities("estimated_misses") > 0) {
      found.add(
          Statistics.say(
              "The estimated misses come from %.1f%% of the entities; the most mentioned %d%% cause %.0f%% of them.",
              Statistics.percent(ofEntities("missed_entities"), ofEntities("entities")),
              TOP_PERCENT,
              percentOfMissesByTopEntities()));
    }
    if (!dualReplays().isEmpty()) {
      found.add(suggestion());
    } else if (isLabelled()) {
      found.add(
          "No cache is suggested, since this run is too old to hold its labels. Give the labelled files to `longcoref simulate`.");
    }
    return found;
  }

  /** Labels outrank the estimate, unless they are of too few documents to speak for the rest. */
  boolean isLabelled() {
    return 2 * statistics.total("labelled_documents")
        > statistics.documents() - statistics.total("empty");
  }

  boolean isDual() {
    return caches().stream().allMatch(cache -> cache.startsWith("dual"));
  }

  Optional<String> suggestedCache() {
    return suggestedReplay().map(row -> row.<String>getAs("cache"));
  }

  private Set<String> caches() {
    return statistics.scope().runsBy(run -> run.settings().cache()).keySet();
  }

  private String outcomes() {
    String hits = isDual() ? Statistics.say("in L, %.1f%% in G", share("global")) : "in the cache";
    return Statistics.say(
        "Under %s, %.1f%% of mentions found their entity %s and %.1f%% by recall; %.1f%% began a new one.",
        String.join(" and ", caches()),
        share("local") + (isDual() ? 0 : share("global")),
        hits,
        share("recall"),
        share("new"));
  }

  private double share(String outcome) {
    return Statistics.percent(
        statistics.rows(StatsTable.OUTCOMES).stream()
            .filter(row -> outcome.equals(row.getAs("outcome")))
            .mapToLong(row -> row.<Long>getAs("mentions"))
            .sum(),
        statistics.total("mentions"));
  }

  private String suggestion() {
    Optional<Row> suggested = suggestedReplay();
    Row row = suggested.orElseGet(() -> dualReplays().get(dualReplays().size() - 1));
    String measure = isLabelled() ? "miss ratio by the labels" : "estimated miss ratio";
    String limit = BigDecimal.valueOf(missPercent).stripTrailingZeros().toPlainString();
    return suggested.isPresent()
        ? Statistics.say(
            "Suggested cache: %s, the smallest dual one tried whose %s (%.2f%%) is within %s%%.",
            row.<String>getAs("cache"), measure, row.<Double>getAs(ratio()), limit)
        : Statistics.say(
            "No dual cache tried has its %s within %s%%; the largest, %s, has %.2f%%.",
            measure, limit, row.<String>getAs("cache"), row.<Double>getAs(ratio()));
  }

  private String ratio() {
    return isLabelled() ? "gold_miss_percent" : "estimated_miss_percent";
  }

  private Optional<Row> suggestedReplay() {
    return dualReplays().stream()
        .filter(row -> row.<Double>getAs(ratio()) <= missPercent)
        .findFirst();
  }

  private List<Row> dualReplays() {
    return statistics.rows(StatsTable.REPLAY).stream()
        .filter(row -> "dual".equals(row.getAs("policy")) && row.getAs(ratio()) != null)
        .toList();
  }

  /** The group of entities that the limit falls in gives its misses in proportion. */
  private double percentOfMissesByTopEntities() {
    List<Row> groups = statistics.rows(StatsTable.ENTITY_FREQUENCY);
    double wanted = ofEntities("entities") * TOP_PERCENT / 100.0;
    double misses = 0;
    for (int at = groups.size() - 1; at >= 0 && wanted > 0; at--) {
      long entities = groups.get(at).<Long>getAs("entities");
      misses += groups.get(at).<Long>getAs("estimated_misses") * Math.min(1, wanted / entities);
      wanted -= (double) entities;
    }
    return 100 * misses / ofEntities("estimated_misses");
  }

  private long ofEntities(String column) {
    return statistics.sum(StatsTable.ENTITY_FREQUENCY, column);
  }
}
