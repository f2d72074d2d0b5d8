package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.longcoref.corpus.FileCorpus;
import org.longcoref.corpus.InputRecord;
import org.longcoref.input.InputOptions;
import org.longcoref.plan.Plan;
import org.longcoref.plan.Survey;
import org.longcoref.plan.UnitShuffle;
import org.longcoref.run.Manifest;
import org.longcoref.run.TableFile;
import org.longcoref.run.UnitReport;
import org.longcoref.storage.Folders;
import org.longcoref.tables.ErrorRows;
import org.longcoref.tables.Table;

/**
 * Goes through the motions of a run, with no model. The launcher has Java note the libraries'
 * classes that this loads, and archive them; loading them from jars is much of a short run's time.
 */
final class WarmUp {
  private WarmUp() {}

  public static void main(String[] args) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Main.run(nowhere, nowhere, "annotate", "--help");
    Path scratch = Files.createTempDirectory("longcoref-warm-up-");
    try (SparkFlags.Session session = new SparkFlags().open()) {
      Configuration hadoop = SparkFlags.hadoop();
      Path input = Files.writeString(scratch.resolve("in.jsonl"), "{\"text\": \"Ada left.\"}");
      var output = Folders.path(scratch.resolve("out").toString());
      JavaRDD<InputRecord> records =
          FileCorpus.list(List.of(input.toString()), InputOptions.DEFAULT, hadoop, output)
              .records(session.spark());
      Survey survey = Survey.of(records);
      UnitShuffle.of(
              records, new Plan(survey.weights, survey.digests, 1), BitSet.valueOf(new long[] {1}))
          .count();
      try (TableFile file =
          new TableFile(Table.ERRORS, Folders.fileSystem(output, hadoop), output)) {
        file.write(ErrorRows.toRow("id", "source", "reason", "message"));
      }
      String json = Manifest.JSON.writeValueAsString(UnitReport.totals(List.of()));
      Manifest.JSON.readValue(json, Manifest.Counts.class);
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }
}
