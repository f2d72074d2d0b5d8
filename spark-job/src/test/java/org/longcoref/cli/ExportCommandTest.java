package org.longcoref.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.gold.GoldFiles;
import org.longcoref.render.ExportFormat;
import org.longcoref.render.Given;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.DocumentRows;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class ExportCommandTest {
  private static final List<Given> DOCUMENTS =
      List.of(
          Given.marked("omar.txt", "😀 {1 Omar} lost {1 his} keys.\r\n"),
          Given.marked("../Omar", "It rained."),
          Given.marked("blank", " "),
          Given.of(
              Splitter.split("index", "a b c"), List.of(List.of(new Span(0, 1), new Span(1, 2)))),
          Given.marked("<i>it's</i>", "{1 Ada}: {1 I} fixed it.\n{2 Ben}: {1 You} did?"));

  @TempDir private static Path runs;
  @TempDir private Path folder;
  private static Path run;

  @BeforeAll
  static void writeARun() throws IOException {
    run = runs.resolve("run [1]");
    List<Row> documents = new ArrayList<>();
    List<Row> clusters = new ArrayList<>();
    // Backwards, since a run's rows lie in no order.
    for (Given given : DOCUMENTS) {
      documents.add(0, DocumentRows.toRow(given.document(), "source", documents.size()));
      given.clusters().forEach(c -> clusters.add(0, ClusterRows.toRow(given.document(), c)));
    }
    write(Table.DOCUMENTS, documents);
    write(Table.CLUSTERS, clusters);
    write(
        Table.ERRORS, List.of(RowFactory.create("a.png", "a.png", "binary", "a.png is not text.")));
    Files.writeString(run.resolve("manifest.json"), manifest(true));
  }

  @Test
  void oneFileHoldsAllDocumentsInInputOrder() {
    Path file = folder.resolve("new/all.jsonl");
    Cli result = Cli.run("export", run, "--to", "jsonl", "--output", file);
    assertThat(result.status()).isZero();
    assertThat(result.out()).isEqualTo("Exported 5 documents: " + file + "\n");
    assertThat(result.err()).contains("older than the quotations table").hasLineCount(1);
    assertThat(file)
        .hasContent(
            DOCUMENTS.stream().map(d -> d.as(ExportFormat.JSONL)).collect(Collectors.joining()));
    assertThat(namesIn(file.getParent())).containsExactly("all.jsonl");
  }

  @Test
  void whatAFormatCannotExpressIsReported() {
    Path file = folder.resolve("all.conllu");
    Cli result = Cli.run("export", run, "--to", "conllu", "--output", file);
    assertThat(result.out()).startsWith("Exported 4 documents");
    assertThat(result.err())
        .contains(
            "brackets of conllu cannot express them: 1.",
            "no words, which conllu cannot express: 1.");
    assertThat(GoldFiles.read(List.of(file)))
        .extracting(read -> read.document().id())
        .containsExactly("omar.txt", "../Omar", "index", "<i>it's</i>");
  }

  @Test
  void aFolderHasAFileOfItsOwnForEachDocument() {
    Path texts = folder.resolve("texts");
    assertThat(Cli.run("export", run, "--to", "resolved", "--output", texts).status()).isZero();
    assertThat(namesIn(folder)).containsExactly("texts");
    assertThat(namesIn(texts))
        .containsExactlyInAnyOrder(
            "omar.txt",
            "Omar~2.txt",
            "blank.txt",
            "document_index.txt",
            "i_it_s_i.txt",
            "_index.jsonl");
    assertThat(texts.resolve("omar.txt")).content().isEqualTo("😀 Omar lost Omar's keys.\r\n");
    assertThat(texts.resolve("_index.jsonl"))
        .content()
        .contains(
            "{\"doc_id\":\"../Omar\",\"file\":\"Omar~2.txt\",\"not_english\":false,\"metadata\":{}}\n");
  }

  @Test
  void aFolderWithOtherFilesIsWrittenIntoOnlyWhenAsked() throws IOException {
    Files.writeString(folder.resolve("notes.md"), "mine");
    assertRefused(
        "is not empty. Name another --output, or add --overwrite.",
        "--to",
        "html",
        "--output",
        folder);

    Cli result =
        Cli.run(
            "export",
            run,
            "--to",
            "html",
            "--output",
            folder,
            "--overwrite",
            "--id",
            "omar.txt",
            "--id",
            "<i>it's</i>");
    assertThat(result.out())
        .isEqualTo("Exported 2 documents: " + folder.resolve("index.html") + "\n");
    assertThat(namesIn(folder))
        .containsExactlyInAnyOrder("omar.html", "i_it_s_i.html", "index.html", "notes.md");
    assertThat(folder.resolve("omar.html"))
        .hasContent(DOCUMENTS.get(0).as(ExportFormat.HTML_IN_FOLDER));
    assertThat(folder.resolve("index.html"))
        .content()
        .contains("href=\"./omar.html\"", "&lt;i&gt;it's");
  }

  @Test
  void aFileIsReplacedOnlyWhenAsked() throws IOException {
    Path file = Files.writeString(folder.resolve("texts.jsonl"), "old");
    assertRefused("already exists", "--to", "resolved", "--output", file);
    assertThat(file).hasContent("old");
    Cli.run("export", run, "--to", "resolved", "--output", file, "--overwrite", "--id", "../Omar");
    assertThat(file)
        .hasContent(
            "{\"doc_id\":\"../Omar\",\"text\":\"It rained.\",\"not_english\":false,\"metadata\":{}}");
  }

  @Test
  void editsCountCodePointsAndTakeTheOptionsOfRewriting() {
    assertThat(Cli.run("export", run, "--to", "edits", "--id", "omar.txt", "--output", "-").out())
        .contains(
            "\"edits\":[{\"begin\":12,\"end\":15,\"replacement\":\"Omar's\",\"cluster_id\":0,\"confidence\":1.0}]");
    assertThat(
            Cli.run(
                    "export",
                    run,
                    "--to",
                    "resolved",
                    "--id",
                    "<i>it's</i>",
                    "--name-speakers",
                    "--output",
                    "-")
                .out())
        .startsWith("Ada: Ada fixed it.");
    assertRefused("from 0 to 1", "--to", "edits", "--min-confidence", "95", "--output", "-");
  }

  @Test
  void aDashPrintsTheExportAndNothingElse() {
    Cli result = Cli.run("export", run, "--to", "resolved", "--id", "omar.txt", "--output", "-");
    assertThat(result.status()).isZero();
    assertThat(result.out()).isEqualTo("😀 Omar lost Omar's keys.\r\n");
    assertThat(result.err()).contains("older than confidence").hasLineCount(1);
  }

  @Test
  void anUnknownIdIsExplainedAndNothingIsWritten() {
    Path file = folder.resolve("a.conll");
    assertRefused(
        "has no document \"omar\". Give --id a doc_id of its documents table, such as: omar.txt, ",
        "--to",
        "conll",
        "--output",
        file,
        "--id",
        "omar");
    assertRefused(
        "was not annotated, so it cannot be exported: a.png is not text.",
        "--to",
        "conll",
        "--output",
        file,
        "--id",
        "a.png");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWrongOutputIsRefusedInASentence() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "mine");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    assertRefused(
        "Give jsonl, conll, conllu, resolved, edits, html, cast or network.",
        "--to",
        "xml",
        "--output",
        file);
    assertRefused(
        "takes one document, and there are 5",
        "--to",
        "html",
        "--output",
        folder.resolve("a.html"));
    assertRefused("this export is one file", "--to", "conll", "--output", folder, "--overwrite");
    assertRefused("this export is a folder", "--to", "html", "--output", file, "--overwrite");
    assertRefused("is a link, pipe or device", "--to", "conll", "--output", link, "--overwrite");
    assertRefused("cannot be written", "--to", "conll", "--output", file.resolve("below"));
    for (String part : List.of("manifest.json", "clusters/more.jsonl")) {
      assertRefused(
          "belongs to a run", "--to", "jsonl", "--output", run.resolve(part), "--overwrite");
    }
    assertThat(file).hasContent("mine");
  }

  @Test
  void aRunWithNoTextCannotBeExported() throws IOException {
    Files.writeString(folder.resolve("manifest.json"), manifest(false));
    Cli result = Cli.run("export", folder, "--to", "jsonl", "--output", "-");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("Annotate again without --no-text.");
  }

  private static void assertRefused(String message, Object... flags) {
    Cli result = Cli.run(Stream.concat(Stream.of("export", run), Stream.of(flags)).toArray());
    assertThat(result.err()).contains(message).doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(2);
  }

  private static List<String> namesIn(Path path) {
    return List.of(path.toFile().list());
  }

  private static void write(Table table, List<Row> rows) {
    TestSpark.session()
        .createDataFrame(rows, table.schema())
        .write()
        .parquet(run.resolve(table.folderName()).toString());
  }

  private static String manifest(boolean text) {
    return """
        {"writer": "longcoref", "format_version": 1, "complete": true, "settings": {"text": %b},
         "counts": {"documents": %d, "entities": %d, "errors": 1}, "model": {}, "inputs": {"files": []}, "tables": ["documents", "clusters", "errors"], "work": {}, "times": {}}
        """
        .formatted(
            text,
            DOCUMENTS.size(),
            DOCUMENTS.stream().mapToInt(given -> given.clusters().size()).sum());
  }
}
