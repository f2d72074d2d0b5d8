package org.longcoref.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.longcoref.cli.Cli;
import org.longcoref.cli.SparkFlags;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.run.Manifest;
import org.longcoref.tables.Table;
import org.longcoref.tables.TestSpark;

/** Runs the tiny model, and reads the output with DuckDB, which shares no code with its writer. */
public final class Runs {
  public static final Path MODEL = tinyModel();

  private Runs() {}

  public static List<String> arguments(Object input, Object output, Object... flags) {
    return Stream.concat(
            Stream.of(
                "annotate", input, "--output", output, "--model", MODEL, "--precision", "fp32"),
            Stream.of(flags))
        .map(String::valueOf)
        .toList();
  }

  public static Cli annotate(Object input, Object output, Object... flags) {
    TestSpark.session();
    return Cli.run(arguments(input, output, flags).toArray());
  }

  public static Cli succeed(Object input, Object output, Object... flags) {
    Cli run = annotate(input, output, flags);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  /** JSON Lines with documents of 12 to 60 words, then a broken line and a duplicate. */
  public static Path corpus(Path file, int documents) throws IOException {
    List<String> lines = new ArrayList<>();
    IntStream.range(0, documents)
        .mapToObj(
            n ->
                row(
                    "d" + n,
                    ("Nora met " + n + " sailors. She thanked them, and left. ").repeat(1 + n % 5)
                        + (n % 3 == 0 ? "“Go!”" : "")))
        .forEach(lines::add);
    lines.add("{\"id\": \"broken\", \"te");
    lines.add(lines.get(0));
    return Files.write(file, lines);
  }

  public static String row(String id, String text) {
    return Manifest.JSON.createObjectNode().put("id", id).put("text", text).toString();
  }

  public static Manifest manifest(Path run) {
    return Manifest.read(SparkFlags.hadoop(), run.toString());
  }

  /** Rows with their cells joined by bars. The query names the run's tables as they are. */
  public static List<String> query(Path run, String sql) {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = duck.createStatement()) {
      for (Table table : Table.values()) {
        Path folder = run.resolve(table.folderName());
        if (Files.exists(folder) && sql.contains(table.folderName())) {
          statement.execute(
              "create view %s as from read_parquet('%s/*')".formatted(table.folderName(), folder));
        }
      }
      List<String> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery(sql)) {
        while (result.next()) {
          List<String> cells = new ArrayList<>();
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            cells.add(result.getString(column));
          }
          rows.add(String.join("|", cells));
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  /** Every row of every table, sorted. */
  public static List<String> contents(Path run) {
    return query(
        run,
        """
        select t::varchar from clusters t union all select t::varchar from cache_stats t
        union all select t::varchar from quotations t union all select t::varchar from sections t
        union all select t::varchar from documents t union all select t::varchar from errors t
        order by 1""");
  }

  /** Each file below a folder, with the time of its last change. */
  public static Map<String, Object> files(Path folder) throws IOException {
    Map<String, Object> times = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        times.put(folder.relativize(file).toString(), Files.getLastModifiedTime(file));
      }
    }
    return times;
  }

  /**
   * A model whose encoder has no row for the piece "~", so that PyTorch fails on any text with one.
   */
  public static Path modelThatFailsOnATilde(Path folder) throws IOException {
    Path tokenizer = TinyModel.create(folder).encoder().resolve(ModelFiles.TOKENIZER);
    Files.writeString(
        tokenizer, Files.readString(tokenizer).replaceFirst("\"~\":\\d+", "\"~\":9999"));
    return folder;
  }

  private static Path tinyModel() {
    try {
      Path folder = Files.createTempDirectory("tiny-model");
      TinyModel.create(folder);
      FileUtils.forceDeleteOnExit(folder.toFile());
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
