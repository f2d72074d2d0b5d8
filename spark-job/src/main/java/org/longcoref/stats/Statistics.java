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
import org.longcoref.run.StatsTable;
import org.longcoref.tables.Table;

/** What the statistics come to: the figures and sentences of the summary and the report. */
public final class Statistics {
  private static final int NAMED = 5;
  private static final int WIDEST_NAME = 40;

  /**
   * One of the most mentioned entities.
   *
   * @param name null if it has only pronouns
   */
  public record Entity(@Nullable String name, String document, int mentions) {}

  /** The documents that share a value of the column, or a run. */
  public record Group(String value, long documents, long words, long mentions) {}

  private final Scope scope;
  private final Map<StatsTable, List<Row>> tables;
  private final double missPercent;

  Statistics(Scope scope, Map<StatsTable, List<Row>> tables, double missPercent) {
    this.scope = scope;
    this.tables = tables;
    this.missPercent = missPercent;
  }

  /** The main counts, by their labels, in the order to show them. */
  public Map<String, Long> totals() {
    Map<String, Long> totals = new LinkedHashMap<>();
    totals.put("Documents", documents());
    totals.put("Words", total("words"));
    totals.put("Mentions", total("mentions"));
    totals.put("Entities", total("entities"));
    totals.put("Rejected documents", rejected());
    double speed = scope.runs().get(0).manifest().times().wordsPerSecond();
    if (scope.runs().size() == 1 && speed > 0) {
      totals.put("Words a second", Math.round(speed));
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

  /** The largest first. */
  public List<Group> groups() {
    return rows(StatsTable.GROUP_SIZES).stream()
        .map(
            row ->
                new Group(
                    row.getAs("value"),
                    row.<Long>getAs("documents"),
                    row.<Long>getAs("words"),
                    row.<Long>getAs("mentions")))
        .toList();
  }

  /** What a reader should know of the corpus, a sentence or two each. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    Map<String, List<String>> models =
        scope.runsBy(run -> say("%s (%.8s)", run.model().name(), run.model().checksum()));
    if (models.size() > 1) {
      findings.add(
          models.entrySet().stream()
              .map(
                  model ->
                      model.getKey() + " for " + some(model.getValue(), model.getValue().size()))
              .collect(
                  Collectors.joining(
                      "; ",
                      "Warning: the runs were made with different models, so a difference may be the models' and not the texts': ",
                      ".")));
    }
    findings.add(
        say(
            "Read %s: %,d annotated and %,d rejected%s.",
            Plural.count(documents() + rejected(), "document", "documents"),
            documents(),
            rejected(),
            rejected() == 0
                ? ""
                : rows(StatsTable.ERROR_REASONS).stream()
                    .map(
                        row ->
                            say(
                                "%,d %s",
                                row.<Long>getAs("documents"), row.<String>getAs("reason")))
                    .collect(Collectors.joining(", ", " (", ")"))));
    flagged("empty", "Documents with no words").ifPresent(findings::add);
    flagged("not_english", "Documents that do not look like English").ifPresent(findings::add);
    long groups = sum(StatsTable.GROUP_COUNT, "groups");
    if (groups > groups().size()) {
      findings.add(
          say(
              "Of %,d groups the %d largest are compared. They hold %.1f%% of the documents.",
              groups,
              groups().size(),
              percent(sum(StatsTable.GROUP_SIZES, "documents"), documents())));
    }
    List<String> old =
        scope.runs().stream()
            .filter(run -> !run.manifest().tables().contains(Table.QUOTATIONS.folderName()))
            .map(Scope.Run::label)
            .toList();
    if (!old.isEmpty()) {
      findings.add(
          (scope.runs().size() == 1
                  ? "This run is"
                  : some(old, old.size()) + (old.size() == 1 ? " is" : " are"))
              + " older than the quotations table. Annotate again to see who speaks.");
    }
    if (!rows(StatsTable.TOP_SPEAKERS).isEmpty()) {
      findings.add(
          rows(StatsTable.TOP_SPEAKERS).stream()
              .limit(NAMED)
              .map(
                  row ->
                      say(
                          "%s (%s)",
                          Terminal.shortened(
                              Objects.toString(row.getAs("name"), "someone unnamed"), WIDEST_NAME),
                          Plural.count(row.<Long>getAs("words"), "word", "words")))
              .collect(Collectors.joining(", ", "Who speaks most: ", ".")));
    }
    if (total("mentions") == 0) {
      findings.add("The run found no mentions.");
    }
    return findings;
  }

  public List<String> cacheFindings() {
    return cache().sentences();
  }

  CacheFindings cache() {
    return new CacheFindings(this, missPercent);
  }

  Scope scope() {
    return scope;
  }

  List<Row> rows(StatsTable table) {
    return tables.getOrDefault(table, List.of());
  }

  long total(String column) {
    return sum(StatsTable.SUMMARY, column);
  }

  long sum(StatsTable table, String column) {
    return rows(table).stream().mapToLong(row -> row.<Long>getAs(column)).sum();
  }

  static double percent(long part, long all) {
    return all == 0 ? 0 : 100.0 * part / all;
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation would be a dependency for one method.
  static String say(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  private long rejected() {
    return sum(StatsTable.ERROR_REASONS, "documents");
  }

  private Optional<String> flagged(String flag, String title) {
    List<String> ids =
        rows(StatsTable.FLAGGED_DOCUMENTS).stream()
            .filter(row -> flag.equals(row.getAs("flag")))
            .map(row -> row.<String>getAs("doc_id"))
            .toList();
    return ids.isEmpty()
        ? Optional.empty()
        : Optional.of(say("%s: %,d (%s).", title, total(flag), some(ids, total(flag))));
  }

  private static String some(List<String> names, long all) {
    return names.stream()
        .limit(NAMED)
        .map(name -> Terminal.shortened(name, WIDEST_NAME))
        .collect(Collectors.joining(", ", "", all > NAMED ? " and more" : ""));
  }
}
