package org.longcoref.corpus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.longcoref.corpus.Reading.brief;
import static org.longcoref.corpus.Reading.list;
import static org.longcoref.corpus.Reading.read;
import static org.longcoref.corpus.Reading.write;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.BadInputException;
import org.longcoref.input.InputOptions;
import org.longcoref.plan.Records;
import org.longcoref.storage.TroubledFileSystem;
import org.longcoref.tables.TestSpark;

class CorpusTest {
  private static SparkSession spark;

  @TempDir Path folder;

  @BeforeAll
  static void startSpark() {
    spark = TestSpark.session();
  }

  @Test
  void slicesOfBigFilesGiveWhatOneReaderWould() throws IOException {
    String lines =
        IntStream.range(0, 300)
            .mapToObj(n -> n % 7 == 0 ? "" : "{\"text\":\"é" + n + "\"}")
            .collect(Collectors.joining("\r\n"));
    write(folder, "a.jsonl", lines);
    Files.writeString(folder.resolve("b.jsonl"), lines, StandardCharsets.UTF_16);
    write(folder, "c.json", "[" + lines.strip().replaceAll("\\s+", ",\n") + "]");
    write(folder, "d", "Only text. ".repeat(300));
    write(folder, "e.parquet", "Not Parquet. ".repeat(300));
    FileCorpus corpus = list(InputOptions.DEFAULT, folder).withBytesPerTask(1500);

    List<InputRecord> records = collect(corpus);

    assertThat(brief(records)).isEqualTo(brief(read(folder))).contains("a.jsonl:300=é299");
    assertThat(records).extracting(InputRecord::order).isSorted().doesNotHaveDuplicates();
    assertThat(slicesWithRows(records, "a.jsonl")).isEqualTo(4);
    assertThat(records.get(records.size() - 1).message()).contains("e.parquet is not Parquet");
  }

  @Test
  void oneParquetFileIsReadByRowGroupsInParallel() {
    spark
        .range(0, 3000, 1, 1)
        .selectExpr("concat('Row ', id) AS text")
        .write()
        .option("parquet.block.size", 4000)
        .option("compression", "none")
        .parquet(folder + "/in");
    FileCorpus corpus = list(InputOptions.DEFAULT, folder).withBytesPerTask(12_000);
    String name = corpus.files().get(0).name();

    List<InputRecord> records = collect(corpus);

    assertThat(brief(records))
        .isEqualTo(
            IntStream.range(0, 3000).mapToObj(n -> name + ":" + (n + 1) + "=Row " + n).toList());
    assertThat(slicesWithRows(records, name)).isGreaterThan(2);
  }

  @Test
  void parquetHasNullsNestedFieldsAndIdsOfAnyType() {
    spark
        .sql(
            """
            SELECT id, 1.50 AS price, DATE '2024-02-01' AS day, text,
              array(named_struct('speaker', 'Ada', 'text', 'Hi'),
                    named_struct('speaker', 'Ben', 'text', 'Bye')) AS turns,
              array(array('a', 'b')) AS words
            FROM VALUES (7L, 'Zoë'), (8L, NULL) AS t(id, text)
            """)
        .coalesce(1)
        .write()
        .parquet(folder + "/in");

    assertThat(brief(read(folder))).containsExactly("7=Zoë", "8!null_text");
    assertThat(read(folder, "--id-column=price").get(0).id()).isEqualTo("1.50");
    assertThat(read(folder, "--id-column=DAY").get(0).id()).isEqualTo("2024-02-01");
    assertThat(read(folder, "--text-column=turns.text").get(1).toDocument().document().speakers())
        .containsExactly("Ada", "Ben");
    assertThatThrownBy(() -> read(folder, "--text-column=body"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("are: id, price, day, text, turns.speaker, turns.text, words.");
  }

  @Test
  void aChangedLetterInParquetCostsItsRowGroupAndNoOther() throws IOException {
    spark
        .range(0, 3000, 1, 1)
        .selectExpr("double(12345000 + id) AS id", "concat('Row ', id, '.') AS text")
        .write()
        .option("parquet.block.size", 8000)
        .option("compression", "none")
        .parquet(folder + "/in");
    Path file = Path.of(URI.create(list(InputOptions.DEFAULT, folder).files().get(0).path()));
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, ISO_8859_1).indexOf("Row 1555.")] = 'C';
    Files.write(file, bytes);

    List<InputRecord> records = read(file);

    assertThat(brief(records))
        .hasSizeGreaterThan(2000)
        .startsWith("12345000=Row 0.")
        .endsWith("12347999=Row 2999.")
        .noneMatch(row -> row.contains("Cow"));
    assertThat(records)
        .filteredOn(InputRecord::isRejected)
        .singleElement()
        .extracting(InputRecord::message)
        .asString()
        .containsPattern("is damaged: .* Rows 1\\d+ to 1\\d+ are not read");
  }

  @Test
  void aCodecThatIsAbsentIsNamed() throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          "copy (select 'Hi' as text) to '%s/a.parquet' (compression brotli)".formatted(folder));
    }

    assertThat(read(folder).get(0).message()).contains("BROTLI", "Snappy");
  }

  @Test
  void aReaderOfTheFirstRecordsCountsNoLines() throws IOException {
    write(folder, "a.jsonl", "{\"text\":\"Hi\"}\n".repeat(20_000));
    FileCorpus corpus =
        list(InputOptions.DEFAULT, TroubledFileSystem.uri(folder)).withBytesPerTask(10_000);
    AtomicInteger opened = new AtomicInteger();
    TroubledFileSystem.trouble =
        operation -> opened.addAndGet(operation.startsWith("open") ? 1 : 0);
    try {
      assertThat(Records.of(corpus, 10L, spark).count()).isEqualTo(10);
    } finally {
      TroubledFileSystem.trouble = TroubledFileSystem.NONE;
    }

    assertThat(opened.get()).isLessThan(4);
  }

  private static List<InputRecord> collect(FileCorpus corpus) {
    return corpus
        .records(spark)
        .map(
            one ->
                new String[] {"" + one.order(), one.id(), one.text(), one.reason(), one.message()})
        .collect()
        .stream()
        .map(
            one ->
                new InputRecord(
                    Long.parseLong(one[0]),
                    one[1],
                    "",
                    0,
                    one[2],
                    null,
                    null,
                    one[3],
                    one[4],
                    null))
        .toList();
  }

  private static long slicesWithRows(List<InputRecord> records, String file) {
    return records.stream()
        .filter(one -> one.id().startsWith(file))
        .map(one -> one.order() >> 32)
        .distinct()
        .count();
  }
}
