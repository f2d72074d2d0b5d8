package org.longcoref.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.longcoref.cli.InputFlags;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Slice;
import picocli.CommandLine;

/** Reads a corpus as the executors would, but with no Spark session. */
final class Reading {
  static final Configuration HADOOP = new Configuration();

  private Reading() {}

  static InputOptions options(String... flags) {
    InputFlags parsed = new InputFlags();
    new CommandLine(parsed).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(flags);
    return parsed.options();
  }

  static FileCorpus list(InputOptions options, Object... inputs) {
    return FileCorpus.list(
        Arrays.stream(inputs).map(String::valueOf).toList(),
        options,
        HADOOP,
        new org.apache.hadoop.fs.Path("unused-output"));
  }

  static List<InputRecord> read(Object input, String... flags) {
    InputOptions options = options(flags);
    List<Slice> files = Slice.cut(list(options, input).files(), options.format(), Long.MAX_VALUE);
    List<InputRecord> records = new ArrayList<>();
    try (SliceReader reader = new SliceReader(files, Map.of(), options, HADOOP)) {
      reader.forEachRemaining(records::add);
    }
    return records;
  }

  /** Each record as "id=text", or "id!reason". */
  static List<String> brief(List<InputRecord> records) {
    return records.stream()
        .map(one -> one.id() + (one.isRejected() ? "!" + one.reason() : "=" + one.text()))
        .toList();
  }

  static Path write(Path folder, String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
