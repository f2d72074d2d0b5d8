package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.annotate.Runs.annotate;
import static org.longcoref.annotate.Runs.succeed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.longcoref.cli.Cli;
import org.longcoref.storage.TroubledFileSystem;
import org.longcoref.tables.TestSpark;

class OwnColumnsTest {
  @TempDir static Path shared;
  private static Path table;
  @TempDir Path out;

  @BeforeAll
  static void writeATableInEveryFormat() throws IOException {
    table = shared.resolve("table");
    write(
        "day=2026-01-05/desk=arts%2Ffilm/a.jsonl",
        "{\"id\": 1, \"text\": \"Ida left.\", \"Stars\": 3.5, \"by\": {\"name\": \"Lu\"}}\n{\"id\": 2, \"text\": null, \"Stars\": 1}\n");
    write("day=2026-01-06/desk=sport/b.csv", "id;text;stars\n1;Omar won.;4\n2;Omar lost.;\n");
    write("day=2026-01-06/desk=__HIVE_DEFAULT_PARTITION__/c.txt", "Nora came.");
    TestSpark.session()
        .sql(
            "SELECT 7 AS id, 'Ada sang.' AS text, 2 AS stars, TIMESTAMP '2026-01-07 08:09:10Z' AS at, array('x') AS tags")
        .write()
        .parquet(table.resolve("day=2026-01-07").toString());
  }

  @Test
  void columnsOfRowsAndFoldersReachTheTablesAndTheExports() {
    succeed(
        table,
        out,
        "--id-column=day",
        "--id-column=id",
        "--keep-column=desk",
        "--keep-column=stars",
        "--keep-column=by.name",
        "--keep-column=at",
        "--keep-column=tags");

    assertThat(Runs.query(out, "select doc_id, metadata::varchar from cache_stats order by 1"))
        .containsExactly(
            "2026-01-05/1|{by.name=Lu, desk=arts/film, stars=3.5}",
            "2026-01-06/1|{desk=sport, stars=4}",
            "2026-01-06/2|{desk=sport, stars=''}",
            "2026-01-07/7|{at='2026-01-07T08:09:10Z', stars=2, tags='[\"x\"]'}",
            "day=2026-01-06/desk=__HIVE_DEFAULT_PARTITION__/c.txt|{desk=NULL}");
    assertThat(
            Runs.query(
                out,
                "select count(*) from cache_stats join documents using (doc_id) where text_sha256 = sha256(text)"))
        .containsExactly("5");
    assertThat(
            Cli.run("export", out, "--to", "edits", "--id", "2026-01-06/1", "--output", "-").out())
        .contains("\"metadata\":{\"desk\":\"sport\",\"stars\":\"4\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "stars > 3|Ida left.,Omar won.",
        "Day = date'2026-01-06' AND (desk IS NULL OR stars IS NULL) AND text LIKE '%a%'|Nora came.,Omar lost.",
        "by.name = 'Lu' OR exists(tags, tag -> tag = 'x')|Ada sang.,Ida left."
      })
  void aConditionChoosesRows(String condition, String texts) {
    succeed(table, out, "--where", condition);
    assertThat(String.join(",", Runs.query(out, "select text from documents order by 1")))
        .isEqualTo(texts);
    assertThat(Runs.manifest(out).counts().errors()).isZero();
  }

  @Test
  void aPrunedFileIsNeverOpened() {
    List<String> opened = new CopyOnWriteArrayList<>();
    TroubledFileSystem.trouble = opened::add;
    try {
      succeed(
          TroubledFileSystem.uri(table),
          out,
          "--where",
          "day BETWEEN '2026-01-06' AND '2026-01-06' AND stars = 4");
    } finally {
      TroubledFileSystem.trouble = TroubledFileSystem.NONE;
    }
    assertThat(opened)
        .filteredOn(operation -> operation.startsWith("open"))
        .isNotEmpty()
        .allMatch(operation -> operation.contains("day=2026-01-06"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--keep-column=dsk|--keep-column dsk: no row or folder of the input has that column",
        "--where=dsk IS NULL|names `dsk`, which is no column",
        "--where=desk = sport|names `sport`, which is no column",
        "--where=day >|is not a condition that Spark SQL can evaluate",
        "--where=day = 2000|holds no documents"
      })
  void aMistakeIsNamed(String flag, String message) {
    Cli run = annotate(table, out, flag);
    assertThat(run.status()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(out).isEmptyDirectory();
  }

  private static void write(String name, String content) throws IOException {
    Files.createDirectories(table.resolve(name).getParent());
    Files.writeString(table.resolve(name), content);
  }
}
