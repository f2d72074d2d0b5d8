package org.longcoref.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.List;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.replay.Replay;
import org.longcoref.replay.Trace;
import org.longcoref.text.LabelledDocument;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "simulate",
    description = "Replays labelled mentions through caches and counts misses. Needs no model.",
    footer = {
      "",
      "Example:",
      "  longcoref simulate litbank/conll --cache lru:50,dual:25+25,optimal:50"
    })
final class SimulateCommand implements Runnable {
  private static final int MOST_CANDIDATES_PER_WORD = 10;

  @Mixin private GoldInput gold;

  @Option(
      names = "--cache",
      split = ",",
      paramLabel = "CACHE",
      defaultValue = "lru:50,lfu:50,dual:25+25,optimal:50",
      description = {
        "Any of dual:L+G, dual-lfirst:L+G, lru:N, lfu:N, optimal:N, distance:WORDS and unbounded.",
        "Default: ${DEFAULT-VALUE}."
      })
  private List<String> spellings;

  @Option(
      names = "--pad",
      paramLabel = "PER_WORD",
      description =
          "Add one-off candidates at random words, up to this many per word, and count them"
              + " among the mentions. The paper has 0.4.")
  private double pad;

  @Option(
      names = "--seed",
      defaultValue = "0",
      description = "Chooses the words of --pad. Default: ${DEFAULT-VALUE}.")
  private long seed;

  @Option(names = "--json", description = "Print a line of JSON for each cache instead of a table.")
  private boolean json;

  @Spec private CommandSpec spec;

  @Override
  public void run() {
    List<CacheSpec> caches = spellings.stream().map(CacheSpec::parseForReplay).toList();
    if (caches.isEmpty()) {
      throw new BadInputException("--cache names no cache. Give one like dual:25+25.");
    }
    if (!(pad >= 0 && pad <= MOST_CANDIDATES_PER_WORD)) {
      throw new BadInputException(
          "--pad is %s, but it counts candidates per word. Give a number from 0 to %d, such as 0.4."
              .formatted(pad, MOST_CANDIDATES_PER_WORD));
    }
    List<LabelledDocument> documents = gold.read("replay");
    List<Trace> traces =
        documents.stream().map(labelled -> Trace.padded(labelled, pad, seed)).toList();

    PrintWriter out = spec.commandLine().getOut();
    TextTable table =
        new TextTable("Cache", pad > 0 ? "Candidates" : "Mentions", "Misses", "Miss %");
    for (CacheSpec cache : caches) {
      Replay replay =
          traces.parallelStream()
              .map(trace -> Replay.of(trace, cache))
              .reduce(Replay.NONE, Replay::plus);
      table.add(cache, replay.mentions(), replay.misses(), replay.missPercent());
      if (json) {
        out.println(toJson(cache, replay));
      }
    }
    if (!json) {
      table.print(out);
    }
  }

  private static ObjectNode toJson(CacheSpec cache, Replay replay) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("cache", cache.toString())
        .put("mentions", replay.mentions())
        .put("misses", replay.misses())
        .put("miss_percent", replay.missPercent())
        .put("local_hits", replay.localHits())
        .put("global_hits", replay.globalHits());
  }
}
