package org.longcoref.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.longcoref.BadInputException;
import org.longcoref.gold.GoldFiles;
import org.longcoref.score.Pairing;
import org.longcoref.score.Scorer;
import org.longcoref.score.Scores;
import org.longcoref.text.LabelledDocument;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "score",
    description = "Scores a response against a key: MUC, B3, CEAF-e and their mean.",
    footer = {"", "Example:", "  longcoref score key.conll response.jsonl"})
final class ScoreCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "KEY",
      description = "The right answers: a CoNLL, CoNLL-U or JSON Lines file, or a folder of them.")
  private Path keyPath;

  @Parameters(
      index = "1",
      paramLabel = "RESPONSE",
      description = "A system's answers for the same documents and words, in any of those forms.")
  private Path responsePath;

  @Mixin private ScoreFlags flags;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    Map<String, LabelledDocument> keys =
        byId(keyPath, GoldFiles.readLabelled(List.of(keyPath), "score against"));
    Pairing pairing = new Pairing(keys, byId(responsePath, GoldFiles.readResponse(responsePath)));
    List<String> unanswered = pairing.unanswered();
    List<String> unasked = pairing.unasked();
    if (unanswered.size() == keys.size()) {
      throw new BadInputException(
          "%s and %s share no document id: the first are \"%s\" and \"%s\". Name the documents alike."
              .formatted(keyPath, responsePath, unanswered.get(0), unasked.get(0)));
    }

    Scorer scorer = new Scorer(flags.options(keys.values(), spec.commandLine().getErr()));
    keys.forEach((id, key) -> scorer.add(key.clusters(), pairing.responseTo(id)));
    warn(unanswered, "of the key's documents not in the response, scored as unanswered");
    warn(unasked, "of the response's documents not in the key, left out");

    PrintWriter out = spec.commandLine().getOut();
    if (flags.json()) {
      out.println(scorer.toJson());
    } else {
      table(scorer.scores()).print(out);
    }
  }

  static TextTable table(Scores scores) {
    TextTable table = new TextTable("", "Recall", "Precision", "F1");
    addRow(table, "Mentions", scores.mentions());
    addRow(table, "MUC", scores.muc());
    addRow(table, "B3", scores.b3());
    addRow(table, "CEAF-e", scores.ceafe());
    return table.add("CoNLL", "", "", cutOff(scores.conll()));
  }

  private static void addRow(TextTable table, String name, Scores.Metric metric) {
    table.add(name, cutOff(metric.recall()), cutOff(metric.precision()), cutOff(metric.f1()));
  }

  /** The reference scorer cuts off after two decimals, and published figures are its digits. */
  private static double cutOff(double percent) {
    return Math.floor(percent * 100 + 1e-7) / 100;
  }

  private static Map<String, LabelledDocument> byId(Path path, List<LabelledDocument> read) {
    Map<String, LabelledDocument> documents = new LinkedHashMap<>();
    for (LabelledDocument labelled : read) {
      if (documents.putIfAbsent(labelled.document().id(), labelled) != null) {
        throw new BadInputException(
            "%s has two documents called \"%s\", and documents are paired by id. Rename one."
                .formatted(path, labelled.document().id()));
      }
    }
    return documents;
  }

  private void warn(List<String> ids, String what) {
    if (!ids.isEmpty()) {
      spec.commandLine()
          .getErr()
          .printf("%d %s; the first is \"%s\".%n", ids.size(), what, ids.get(0));
    }
  }
}
