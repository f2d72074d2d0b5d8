package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.longcoref.BadInputException;
import org.longcoref.export.Export;
import org.longcoref.export.Target;
import org.longcoref.message.Plural;
import org.longcoref.message.Secrets;
import org.longcoref.rewrite.RewriteOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "export",
    description =
        "Writes a run's clusters for other tools, as rewritten text, or as pages to read.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  longcoref export out --to html --output pages",
      "  longcoref export out --to resolved --id emma.txt --output -",
      "  longcoref export out --to conllu --output corpus.conllu"
    })
final class ExportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "The output folder of `annotate`.")
  private String run;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "FORMAT",
      converter = Targets.class,
      description =
          "jsonl, conll, conllu, resolved (names in place of pronouns), edits (the same, as a list of changes), html, cast (CSV) or network (GraphML).")
  private Target target;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "PATH",
      description =
          "A file, or - to print. For resolved and html, a folder with a file per document, unless the name ends in .txt, .jsonl or .html.")
  private String output;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Export only this document. Repeat it for more.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--overwrite",
      description = "Replace the file, or the export that is in the folder.")
  private boolean overwrite;

  @Option(
      names = "--min-confidence",
      paramLabel = "CHANCE",
      description = "Rewrite only links of at least this confidence. Default: ${DEFAULT-VALUE}.")
  private double minConfidence = RewriteOptions.DEFAULT.minConfidence();

  @Option(names = "--keep-quotations", description = "Do not rewrite speech or letters.")
  private boolean keepQuotations;

  @Option(
      names = "--once-per-paragraph",
      description = "Rewrite only an entity's first pronoun in each paragraph.")
  private boolean oncePerParagraph;

  @Option(names = "--name-speakers", description = "In a transcript, also rewrite I and you.")
  private boolean nameSpeakers;

  @Mixin private SparkFlags sparkFlags;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    sparkFlags.quietLog();
    RewriteOptions rewriting =
        new RewriteOptions(minConfidence, keepQuotations, oncePerParagraph, nameSpeakers);
    if (!rewrites() && !rewriting.equals(RewriteOptions.DEFAULT)) {
      throw new BadInputException(
          "--to "
              + target
              + " rewrites nothing. Leave out the flags for rewriting, or give --to resolved or edits.");
    }
    Export export =
        Export.prepare(
            new Export.Request(run, target, output, ids, rewriting, overwrite),
            SparkFlags.hadoop());
    try (SparkFlags.Session session = sparkFlags.open()) {
      report(export.execute(session.spark(), spec.commandLine().getOut()));
    }
    return 0;
  }

  private boolean rewrites() {
    return target == Target.RESOLVED || target == Target.EDITS;
  }

  private void report(Export.Result result) {
    PrintWriter err = spec.commandLine().getErr();
    if (!output.equals(Export.STANDARD_OUTPUT)) {
      spec.commandLine()
          .getOut()
          .printf(
              Locale.ROOT,
              "Exported %,d %s: %s%n",
              result.documents(),
              result.documents() == 1 ? "document" : "documents",
              Secrets.hide(result.start()));
    }
    if (result.mentionsLeftOut() > 0) {
      err.printf(
          Locale.ROOT,
          "Mentions left out because the brackets of %s cannot express them: %,d. --to jsonl keeps them all.%n",
          target,
          result.mentionsLeftOut());
    }
    if (result.ofTheFirstRelease() && target != Target.CONLL && target != Target.CONLLU) {
      err.println(
          rewrites()
              ? "This run is older than confidence and speakers, so every link is taken as sure. Annotate again to leave out the doubtful ones."
              : "This run is older than the quotations table. Annotate again to see who speaks.");
    }
    if (result.notEnglish() > 0) {
      err.printf(
          "%s not to be in English, the model's one language%s.%n",
          Plural.count(result.notEnglish(), "document seems", "documents seem"),
          rewrites() ? "; such text is left as it is" : "");
    }
    if (result.documentsLeftOut() > 0) {
      err.printf(
          Locale.ROOT,
          "Documents left out because they have no words, which %s cannot express: %,d.%n",
          target,
          result.documentsLeftOut());
    }
  }

  /** Names the formats once each, as they are typed. */
  static final class Targets implements ITypeConverter<Target> {
    @Override
    public Target convert(String typed) {
      for (Target known : Target.values()) {
        if (known.toString().equalsIgnoreCase(typed)) {
          return known;
        }
      }
      throw new TypeConversionException(
          "\""
              + typed
              + "\" is not a format. Give jsonl, conll, conllu, resolved, edits, html, cast or network.");
    }
  }
}
