package org.longcoref.cast;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.bytes.Charsets;
import org.longcoref.mention.Form;
import org.longcoref.message.Terminal;

/** A cast as CSV, which a spreadsheet opens and saves. */
public final class CastFile {
  /** The header that {@link #line} suits, after the mark by which a spreadsheet knows UTF-8. */
  public static final String START = "\uFEFFdoc_id,name,aliases,gender\r\n";

  public static final int MOST_BYTES = 20_000_000;

  /** A spreadsheet would take these for a formula, a number, a date or a truth value. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("(?is)[^\\p{L}<].*|true|false|\\p{L}{3,9}[ ./-]?\\d.*");

  private static final Map<String, Form> GENDERS =
      Map.of(
          "he", Form.HE, "m", Form.HE, "male", Form.HE, "she", Form.SHE, "f", Form.SHE, "female",
          Form.SHE, "they", Form.THEY, "it", Form.IT);

  private final String source;
  private final List<Cast.Member> members = new ArrayList<>();
  private final Map<List<String>, Cast.Member> byName = new HashMap<>();

  private CastFile(String source) {
    this.source = source;
  }

  /** Reads a file to its end. The source is its name, for messages. */
  public static Cast read(InputStream file, String source) throws IOException {
    byte[] bytes = file.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new BadInputException(
          "The cast %s is over the limit of %d MB. Keep only the rows that you have corrected."
              .formatted(source, MOST_BYTES / 1_000_000));
    }
    if (bytes.length > 1 && bytes[0] == 'P' && bytes[1] == 'K') {
      throw new BadInputException("The cast " + source + " is a workbook. Save it as CSV.");
    }
    String text = Charsets.decode(bytes, source).replace("\uFEFF", "");
    String complaint = "has no header with the columns name and aliases";
    for (char separator : ",;\t".toCharArray()) {
      try (CSVParser rows =
          CSVParser.parse(
              text,
              CSVFormat.EXCEL
                  .builder()
                  .setDelimiter(separator)
                  .setIgnoreSurroundingSpaces(true)
                  .build())) {
        Cast cast = new CastFile(source).below(rows.iterator());
        if (cast != null) {
          return cast;
        }
      } catch (UncheckedIOException e) {
        complaint =
            text.lines()
                    .limit(20)
                    .anyMatch(
                        line ->
                            line.indexOf(separator) >= 0
                                && line.toLowerCase(Locale.ROOT).contains("aliases"))
                ? "has a quoted cell that is not closed"
                : complaint;
      }
    }
    throw new BadInputException(
        "The cast %s %s. `export --to cast` writes one to start from."
            .formatted(source, complaint));
  }

  public static String line(
      String document, String name, List<String> aliases, @Nullable Form gender) {
    return CSVFormat.EXCEL.format(
            asText(document),
            asText(name),
            asText(String.join("|", aliases)),
            gender == null ? "" : gender.name().toLowerCase(Locale.ROOT))
        + "\r\n";
  }

  /** Null if there is no header. What stands above it is a title. */
  private @Nullable Cast below(Iterator<CSVRecord> rows) {
    List<String> header = List.of();
    while (!header.containsAll(List.of("name", "aliases")) && !header.equals(List.of("name"))) {
      if (!rows.hasNext()) {
        return null;
      }
      header =
          rows.next().stream()
              .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", ""))
              .toList();
    }
    while (rows.hasNext()) {
      CSVRecord row = rows.next();
      if (row.stream().anyMatch(cell -> !cell.isBlank())) {
        add(row, header);
      }
    }
    return new Cast(List.copyOf(members));
  }

  private void add(CSVRecord row, List<String> header) {
    int number = (int) row.getRecordNumber();
    String name = cell(row, header, "name");
    String document = cell(row, header, "docid");
    String gender = cell(row, header, "gender").toLowerCase(Locale.ROOT);
    if (row.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank())) {
      throw refusal(
          number,
          "has more cells than the header. Part aliases by |, and put quotation marks round a cell that holds the separator");
    }
    if (name.isEmpty()) {
      throw refusal(number, "has no name");
    }
    if (!gender.isEmpty() && !GENDERS.containsKey(gender)) {
      throw refusal(
          number,
          "has the gender \"%s\". Give he, she, they, it or nothing"
              .formatted(Terminal.shortened(gender, 30)));
    }
    List<String> aliases =
        Stream.of(cell(row, header, "aliases").split("\\|", -1))
            .map(String::strip)
            .filter(alias -> !alias.isEmpty())
            .toList();
    Cast.Member member =
        new Cast.Member(
            number, name, aliases, document.isEmpty() ? null : document, GENDERS.get(gender));
    Cast.Member namesake = byName.get(List.of(document, Cast.plain(name)));
    if (namesake != null && repeats(member, namesake)) {
      return;
    }
    for (String each : namesOf(member).toList()) {
      Cast.Member other = byName.putIfAbsent(List.of(document, Cast.plain(each)), member);
      if (other != null && other.row() != number) {
        throw refusal(
            number,
            "has \"%s\", as row %d does. Keep it in one of them"
                .formatted(Terminal.shortened(each, 60), other.row()));
      }
    }
    members.add(member);
  }

  /** A row that says nothing new, as when two lists are pasted together, is no second person. */
  private static boolean repeats(Cast.Member row, Cast.Member earlier) {
    return Cast.plain(row.name()).equals(Cast.plain(earlier.name()))
        && spellingsOf(earlier).containsAll(spellingsOf(row))
        && (row.gender() == null || row.gender() == earlier.gender());
  }

  private static Stream<String> namesOf(Cast.Member member) {
    return Stream.concat(Stream.of(member.name()), member.aliases().stream());
  }

  private static List<String> spellingsOf(Cast.Member member) {
    return namesOf(member).map(Cast::plain).toList();
  }

  private static String cell(CSVRecord row, List<String> header, String column) {
    int at = header.indexOf(column);
    String cell = at < 0 || at >= row.size() ? "" : row.get(at).strip();
    return cell.startsWith("'") && NOT_TEXT.matcher(cell.substring(1)).matches()
        ? cell.substring(1)
        : cell;
  }

  private static String asText(String cell) {
    return NOT_TEXT.matcher(cell).matches() ? "'" + cell : cell;
  }

  private BadInputException refusal(int row, String complaint) {
    return new BadInputException("Row %d of the cast %s %s.".formatted(row, source, complaint));
  }
}
