package org.longcoref.cli;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.Format;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Quoting;
import picocli.CommandLine.Option;

/** The flags that say how to read a corpus. */
public final class InputFlags {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: by each file's name, then content.")
  private @Nullable Format format;

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description =
          "The column or field with a row's id; several are joined by a slash. Default: id, or else file:line.")
  private List<String> idColumns = new ArrayList<>();

  @Option(
      names = "--keep-column",
      paramLabel = "NAME",
      description = "A column to carry into cache_stats.metadata and the JSON exports. Repeatable.")
  private List<String> keptColumns = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description =
          "Take only the rows that meet this Spark SQL condition. Folders such as day=2026-01-05 are columns.")
  private @Nullable String where;

  @Option(
      names = "--text-column",
      paramLabel = "NAME",
      description = "The column or field with the text; a.b is a nested field. Default: text.")
  private @Nullable String textColumn;

  @Option(
      names = "--speaker-column",
      paramLabel = "NAME",
      description = "The column or field that says who speaks. Default: speaker, if there is one.")
  private @Nullable String speakerColumn;

  @Option(
      names = "--turns",
      description = "Each row is a turn: neighbouring rows with one id make one dialogue.")
  private boolean turns;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The files' character set. Default: by a byte-order mark, or else detected.")
  private @Nullable String encoding;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "Between CSV cells. Default: the header's comma, semicolon, tab or bar.")
  private @Nullable String separator;

  @Option(
      names = "--quoting",
      paramLabel = "STYLE",
      description =
          "In CSV and TSV: standard (\"\" in a quoted cell), backslash (\\\") or none. Default: standard.")
  private @Nullable Quoting quoting;

  @Option(
      names = "--no-header",
      description = "CSV and TSV files have no header; their columns are named 1, 2, 3 and so on.")
  private boolean noHeader;

  public InputOptions options() {
    return new InputOptions(
        format,
        List.copyOf(idColumns),
        textColumn,
        speakerColumn,
        charsetName(),
        character(),
        quoting,
        noHeader,
        turns,
        keptColumns.stream().distinct().toList(),
        where);
  }

  private @Nullable String charsetName() {
    try {
      return encoding == null ? null : Charset.forName(encoding).name();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "--encoding %s is not known. Give a name such as UTF-8, ISO-8859-15 or MacRoman."
              .formatted(encoding),
          e);
    }
  }

  private @Nullable Character character() {
    if (separator == null) {
      return null;
    }
    if (separator.equalsIgnoreCase("tab") || separator.equals("\\t")) {
      return '\t';
    }
    if (separator.length() != 1 || "\"\r\n".contains(separator)) {
      throw new BadInputException(
          "--separator %s cannot separate cells. Give one character, such as ';', or the word tab."
              .formatted(separator));
    }
    return separator.charAt(0);
  }
}
