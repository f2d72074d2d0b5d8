package org.longcoref.cli;

import static org.longcoref.message.Plural.count;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.List;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Hardware;
import org.longcoref.model.Run;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.score.ScoreOptions;
import org.longcoref.score.Scorer;
import org.longcoref.score.Scores;
import org.longcoref.score.SpreadScorer;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "evaluate",
    description =
        "Resolves labelled documents and scores the result. Each is encoded once, for all the caches.",
    footer = {
      "",
      "Example:",
      "  longcoref evaluate dev.conll --cache dual:25+25,lru:50,unbounded --no-recall"
    })
final class EvaluateCommand implements Runnable {
  @Mixin private GoldInput gold;

  @Option(
      names = "--cache",
      split = ",",
      paramLabel = "CACHE",
      description =
          "Any of dual:L+G, dual-lfirst:L+G, lru:N, lfu:N, distance:WORDS and unbounded. Default: ${DEFAULT-VALUE}.")
  private List<String> spellings = List.of(CacheSpec.DEFAULT.toString());

  @Option(
      names = "--gold-mentions",
      description = "Link the key's mentions instead of finding them.")
  private boolean goldMentions;

  @Mixin private ModelFlags model;
  @Mixin private ScoreFlags scoring;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    List<CacheSpec> caches = spellings.stream().map(CacheSpec::parse).toList();
    if (caches.isEmpty()) {
      throw new BadInputException("--cache names no cache. Give one like dual:25+25.");
    }
    List<LabelledDocument> key = gold.read("score against");
    ScoreOptions options = scoring.options(key, spec.commandLine().getErr());
    List<Run> runs = resolve(key, caches);

    PrintWriter out = spec.commandLine().getOut();
    TextTable table =
        new TextTable("Cache", "Mentions", "MUC", "B3", "CEAF-e", "CoNLL", "Linking s", "GMAC");
    for (int at = 0; at < runs.size(); at++) {
      Run run = runs.get(at);
      Scorer scorer = score(key, run, options);
      Scores scores = scorer.scores();
      table.add(
          caches.get(at),
          scores.mentions().f1(),
          scores.muc().f1(),
          scores.b3().f1(),
          scores.ceafe().f1(),
          scores.conll(),
          run.linkSeconds(),
          run.multiplyAccumulates() / 1e9);
      if (scoring.json()) {
        ObjectNode json = toJson(caches.get(at), scorer, run);
        json.set("by_spread", scoreBySpread(key, run, options));
        out.println(json);
      }
    }
    if (!scoring.json()) {
      table.print(out);
    }
  }

  private List<Run> resolve(List<LabelledDocument> key, List<CacheSpec> caches) {
    PrintWriter messages = spec.commandLine().getErr();
    SparkFlags.silenceLog();
    Hardware hardware = Hardware.choose(model.hardware());
    ModelFiles files = model.locate(messages);
    messages.printf(
        "Resolving %s with %s, on %s.%n",
        count(key.size(), "document", "documents"), model.name(), hardware.description());
    try (CorefModel loaded = CorefModel.load(files, hardware)) {
      return loaded.compare(
          key.stream().map(LabelledDocument::document).toList(),
          goldMentions ? key.stream().map(EvaluateCommand::mentionsOf).toList() : null,
          caches.stream().map(cache -> model.options(files, cache, Cast.NONE)).toList(),
          words -> {});
    }
  }

  private static List<Span> mentionsOf(LabelledDocument labelled) {
    return labelled.clusters().stream().flatMap(List::stream).distinct().toList();
  }

  private static Scorer score(List<LabelledDocument> key, Run run, ScoreOptions options) {
    Scorer scorer = new Scorer(options);
    for (int at = 0; at < key.size(); at++) {
      scorer.add(key.get(at).clusters(), run.resolutions().get(at).spans());
    }
    return scorer;
  }

  private static ArrayNode scoreBySpread(
      List<LabelledDocument> key, Run run, ScoreOptions options) {
    SpreadScorer scorer = new SpreadScorer(options);
    for (int at = 0; at < key.size(); at++) {
      scorer.add(key.get(at).clusters(), run.resolutions().get(at).spans());
    }
    return scorer.toJson();
  }

  private static ObjectNode toJson(CacheSpec cache, Scorer scorer, Run run) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("cache", cache.toString());
    json.setAll(scorer.toJson());
    return json.put("link_seconds", run.linkSeconds())
        .put("multiply_accumulates", run.multiplyAccumulates());
  }
}
