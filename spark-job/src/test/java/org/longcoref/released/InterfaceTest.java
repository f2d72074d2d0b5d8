package org.longcoref.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.cli.Cli;
import org.longcoref.cli.Main;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.tables.TestSpark;
import org.longcoref.udf.CorefTransformer;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Lists what programs can depend on, from the commands themselves and the files that they write.
 */
class InterfaceTest {
  private static final Path CURRENT = Corpora.root().resolve("released/interface.txt");

  private static final Set<String> LINES = new TreeSet<>();

  @BeforeAll
  static void listTheInterface(@TempDir Path folder) throws Exception {
    TestSpark.session();
    var main = Main.class.getDeclaredConstructor();
    main.setAccessible(true);
    new CommandLine(main.newInstance()).getSubcommands().forEach(InterfaceTest::addCommand);
    Stream.of(new CorefTransformer().params())
        .forEach(param -> LINES.add("parameter " + param.name()));
    ModelLocator.bundledNames().forEach(name -> LINES.add("bundled " + name));

    Path run = folder.resolve("run");
    Path text = Files.writeString(folder.resolve("a.txt"), "A met .");
    succeed("annotate", text, "--output", run, "--model", Release.FOLDER.resolve("trained"));
    addFields("", new ObjectMapper().readTree(run.resolve("manifest.json").toFile()));
    addTables(run, "");

    Path released = Release.copyOfOutput(folder);
    assertThat(succeed("stats", released).out()).containsPattern("Mentions +85");
    addTables(released.resolve("stats"), "stats/");
  }

  @Test
  void theListingIsCurrent() throws IOException {
    if (Boolean.getBoolean("longcoref.record")) {
      Files.write(CURRENT, LINES);
    }
    assertThat(Files.readAllLines(CURRENT))
        .as("Write it again with -Dlongcoref.record=true")
        .containsExactlyElementsOf(LINES);
  }

  @Test
  void aReleasedLineGoesOnlyWithAnUpgradeStepThatQuotesIt() throws IOException {
    String changelog = Files.readString(Corpora.root().resolve("CHANGELOG.md"));

    assertThat(Files.readAllLines(Release.FOLDER.resolve("interface.txt")))
        .isNotEmpty()
        .filteredOn(line -> !LINES.contains(line) && !changelog.contains("`" + line + "`"))
        .as("Restore these, or quote each in CHANGELOG.md with its upgrade step")
        .isEmpty();
  }

  private static void addCommand(String name, CommandLine command) {
    LINES.add("command " + name);
    CommandSpec spec = command.getCommandSpec();
    spec.negatedOptionsMap().keySet().forEach(flag -> LINES.add("flag " + name + " " + flag));
    spec.optionsMap()
        .forEach(
            (flag, option) -> {
              LINES.add("flag " + name + " " + flag);
              if (option.type().isEnum()) {
                for (Object value : option.type().getEnumConstants()) {
                  LINES.add(
                      "flag "
                          + name
                          + " "
                          + flag
                          + " "
                          + value.toString().toLowerCase(Locale.ROOT));
                }
              }
            });
    command.getSubcommands().forEach((below, sub) -> addCommand(name + " " + below, sub));
  }

  private static void addFields(String prefix, JsonNode value) {
    for (var field : (value.isArray() ? value.path(0) : value).properties()) {
      // A key with a slash is a file's path, and not a field.
      if (!field.getKey().contains("/")) {
        LINES.add("manifest " + prefix + field.getKey());
        addFields(prefix + field.getKey() + ".", field.getValue());
      }
    }
  }

  private static void addTables(Path folder, String prefix) {
    for (java.io.File table : folder.toFile().listFiles(java.io.File::isDirectory)) {
      addColumns(
          prefix + table.getName(), TestSpark.session().read().parquet(table.toString()).schema());
    }
  }

  private static void addColumns(String name, DataType type) {
    if (type instanceof StructType struct) {
      Stream.of(struct.fields())
          .forEach(field -> addColumns(name + "." + field.name(), field.dataType()));
    } else if (type instanceof ArrayType array) {
      addColumns(name + "[]", array.elementType());
    } else {
      LINES.add("column " + name + " " + type.simpleString());
    }
  }

  private static Cli succeed(Object... arguments) {
    Cli run = Cli.run(arguments);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }
}
