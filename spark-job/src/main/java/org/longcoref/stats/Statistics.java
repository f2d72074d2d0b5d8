package org.longcoref.stats;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.longcoref.message.Plural;
import org.longcoref.message.Terminal;
import org.longcoref.run.Manifest;
import org.longcoref.run.StatsTable;
import org.longcoref.tables.Table;

/** What a run's statistics come to: the figures and sentences of the summary and the report. */
public final class Statistics {
  /** The share of entities for which the paper gives the share of misses. */
  private static final int TOP_PERCENT = 6;

  private static final int SPEAKERS_NAMED = 5;

  /**
   * One of the most mentioned entities.
   *
   * @param name null if it has only pronouns
   */
  public record Entity(@Nullable String name, String document, int mentions) {}

  private final Manifest manifest;
  private final Map<StatsTable, List<Row>> tables;
  private final double missPercent;

  Statistics(Manifest manifest, Map<StatsTable, List<Row>> tables, double missPercent) {
    this.manifest = manifest;
    this.tables = tables;
    this.missPercent = missPercent;
  }

  /** The main counts, by their labels, in the order to show them. */
  public Map<String, Long> totals() {
    Map<String, Long> totals = new LinkedHashMap<>();
    totals.put("Documents", total("documents"));
    totals.put("Words", total("words"));
    totals.put("Mentions", total("mentions"));
    totals.put("Entities", total("entities"));
    totals.put("Rejected documents", sum(StatsTable.ERROR_REASONS, "documents"));
    if (manifest.times().wordsPerSecond() > 0) {
      totals.put("Words a second", Math.round(manifest.times().wordsPerSecond()));
    }
    return totals;
  }

  public long documents() {
    return total("documents");
  }

  public List<Entity> topEntities() {
    return rows(StatsTable.TOP_ENTITIES).stream()
        .map(
            row ->
                new Entity(
                    row.getAs("name"), row.getAs("doc_id"), row.<Integer>getAs("mention_count")))
        .toList();
  }

  /** What a reader should take away, a sentence or two each. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();

    if (!rows(StatsTable.ERROR_REASONS).isEmpty()) {
      List<String> reasons =
          rows(StatsTable.ERROR_REASONS).stream()
              .map(row -> say("%,d %s", row.<Long>getAs("documents"), row.<String>getAs("reason")))
              .toList();
      findings.add("Rejected: " + String.join(", ", reasons) + ".");
    }
    if (!manifest.tables().contains(Table.QUOTATIONS.folderName())) {
      findings.add(
          "This run is older than the quotations table. Annotate again to see who speaks.");
    } else if (!rows(StatsTable.TOP_SPEAKERS).isEmpty()) {
      findings.add(
          rows(StatsTable.TOP_SPEAKERS).stream()
              .limit(SPEAKERS_NAMED)
              .map(
                  row ->
                      say(
                          "%s (%s)",
                          Terminal.shortened(
                              Objects.toString(row.getAs("name"), "someone unnamed"), 40),
                          Plural.count(row.<Long>getAs("words"), "word", "words")))
              .collect(Collectors.joining(", ", "Who speaks most: ", ".")));
    }
    if (total("not_english") > 0) {
      findings.add(say("Documents that do not look like English: %,d.", total("not_english")));
    }
    if (total("mentions") == 0) {
      findings.add("The run found no mentions.");
    } else {
      addCacheFindings(findings);
    }
    return findings;
  }

  private void addCacheFindings(List<String> findings) {
    long linked = total("mentions") + total("dropped");
    findings.add(
        say(
            "Under %s, %.1f%% of mentions found their entity in L, %.1f%% in G and %.1f%% by recall; %.1f%% began a new one.",
            manifest.settings().cache(),
            percent(total("local_hits"), linked),
            percent(total("global_hits"), linked),
            percent(total("recalls"), linked),
            percent(total("new_entities"), linked)));
    long misses = total("estimated_misses");
    findings.add(
        say("Estimated misses: %,d, or %.2f%% of mentions.", misses, percent(misses, linked)));
    if (total("labelled_documents") > 0) {
      findings.add(
          say(
              "Gold misses, by the input's labels: %,d, or %.2f%% of %,d gold mentions.",
              total("gold_misses"),
              percent(total("gold_misses"), total("gold_mentions")),
              total("gold_mentions")));
    }
    if (sum(StatsTable.ENTITY_FREQUENCY, "estimated_misses") > 0) {
      findings.add(
          say(
              "The estimated misses come from %.1f%% of the entities; the most mentioned %d%% cause %.0f%% of them.",
              percent(
                  sum(StatsTable.ENTITY_FREQUENCY, "missed_entities"),
                  sum(StatsTable.ENTITY_FREQUENCY, "entities")),
              TOP_PERCENT,
              percentOfMissesByTopEntities()));
    }
    if (!rows(StatsTable.REPLAY).isEmpty()) {
      findings.add(suggestion());
    }
  }

  private String suggestion() {
    Optional<Row> suggested = suggestedReplay();
    Row row = suggested.orElseGet(() -> dualReplays().get(dualReplays().size() - 1));
    String cache = row.getAs("cache");
    double ratio = row.<Double>getAs("estimated_miss_percent");
    return suggested.isPresent()
        ? say(
            "Suggested cache: %s, the smallest dual one tried whose estimated miss ratio (%.2f%%) is within %s%%.",
            cache, ratio, missPercent)
        : say(
            "No dual cache tried has an estimated miss ratio within %s%%; the largest, %s, has %.2f%%.",
            missPercent, cache, ratio);
  }

  Optional<String> suggestedCache() {
    return suggestedReplay().map(row -> row.<String>getAs("cache"));
  }

  private Optional<Row> suggestedReplay() {
    return dualReplays().stream()
        .filter(row -> row.<Double>getAs("estimated_miss_percent") <= missPercent)
        .findFirst();
  }

  private List<Row> dualReplays() {
    return rows(StatsTable.REPLAY).stream()
        .filter(row -> "dual".equals(row.getAs("policy")))
        .toList();
  }

  /** The group of entities that the limit falls in gives its misses in proportion. */
  private double percentOfMissesByTopEntities() {
    List<Row> groups = rows(StatsTable.ENTITY_FREQUENCY);
    double wanted = sum(StatsTable.ENTITY_FREQUENCY, "entities") * TOP_PERCENT / 100.0;
    double misses = 0;
    for (int at = groups.size() - 1; at >= 0 && wanted > 0; at--) {
      long entities = groups.get(at).<Long>getAs("entities");
      misses += groups.get(at).<Long>getAs("estimated_misses") * Math.min(1, wanted / entities);
      wanted -= (double) entities;
    }
    return 100 * misses / sum(StatsTable.ENTITY_FREQUENCY, "estimated_misses");
  }

  Manifest manifest() {
    return manifest;
  }

  List<Row> rows(StatsTable table) {
    return Objects.requireNonNull(tables.get(table));
  }

  private long total(String column) {
    return sum(StatsTable.SUMMARY, column);
  }

  private long sum(StatsTable table, String column) {
    return rows(table).stream().mapToLong(row -> row.<Long>getAs(column)).sum();
  }

  private static double percent(long part, long all) {
    return all == 0 ? 0 : 100.0 * part / all;
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation would be a dependency for one method.
  private static String say(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
