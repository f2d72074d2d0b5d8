package org.longcoref.stats;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.longcoref.bytes.Resources;
import org.longcoref.run.Manifest;
import org.longcoref.run.StatsTable;

/**
 * report.html: one file that holds its data, scripts and charting library, and may load nothing.
 */
final class Report {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
  private static final Pattern SLOT = Pattern.compile("\\{\\{([a-z-]+)}}");
  private static final ObjectMapper JSON = new ObjectMapper();

  private Report() {}

  static String html(Statistics statistics) {
    List<String> scripts =
        Stream.of(ECHARTS, "page.js", "groups.js", "charts.js")
            .map(name -> Resources.text(Report.class, name))
            .toList();
    Map<String, String> parts =
        Map.of(
            "style", Resources.text(Report.class, "report.css"),
            "script-hashes", scripts.stream().map(Report::hashOf).collect(joining(" ")),
            "scripts",
                scripts.stream()
                    .map(code -> "<script>" + code + "</script>")
                    .collect(joining("\n")),
            // Without a "<", no name from the corpus can end the element that holds the data.
            "data", dataOf(statistics).toString().replace("<", "\\u003c"));
    // In one pass, so that what is filled in is never searched for slots.
    return SLOT.matcher(Resources.text(Report.class, "report.html"))
        .replaceAll(slot -> Matcher.quoteReplacement(parts.get(slot.group(1))));
  }

  private static ObjectNode dataOf(Statistics statistics) {
    ObjectNode data = JSON.createObjectNode();
    ArrayNode runs = data.putArray("runs");
    for (Scope.Run run : statistics.scope().runs()) {
      Manifest manifest = run.manifest();
      runs.addObject()
          .put("name", run.label())
          .put("model", manifest.model().name())
          .put("cache", manifest.settings().cache())
          .put("recall", manifest.settings().recall())
          .put("precision", manifest.settings().precision())
          .put("started", manifest.times().started());
    }
    data.put("column", statistics.scope().column());
    data.set("totals", JSON.valueToTree(statistics.totals()));
    data.set("findings", JSON.valueToTree(statistics.findings()));
    data.set("cache_findings", JSON.valueToTree(statistics.cacheFindings()));
    data.put("suggested_cache", statistics.cache().suggestedCache().orElse(null));
    data.put("labelled", statistics.cache().isLabelled());
    data.put("dual", statistics.cache().isDual());
    ObjectNode tables = data.putObject("tables");
    for (StatsTable table : StatsTable.values()) {
      ArrayNode rows = tables.putArray(table.folderName());
      statistics.rows(table).forEach(row -> rows.addRawValue(new RawValue(row.json())));
    }
    return data;
  }

  private static String hashOf(String script) {
    byte[] hash = DigestUtils.sha256(script.getBytes(StandardCharsets.UTF_8));
    return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
  }
}
