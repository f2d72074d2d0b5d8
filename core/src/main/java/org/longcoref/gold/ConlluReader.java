package org.longcoref.gold;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.LabelledDocument;

/**
 * CoNLL-U with CorefUD's {@code Entity=} brackets.
 *
 * <p>A mention here is a run of words. So one that is only an empty node is left out, and one in
 * several parts runs from its first part's start to its last part's end.
 */
final class ConlluReader {
  static final int COLUMNS = 10;
  private static final int FORM = 1;
  private static final int MISC = 9;
  private static final String ENTITY = "Entity=";
  private static final Pattern NODE = Pattern.compile("[0-9]++(?:([-.])[0-9]++)?");
  private static final Pattern BRACKET =
      Pattern.compile("\\((?<opens>[^()]++)(?<alone>\\))?|(?<closes>[^()]++)\\)");
  private static final Pattern PART = Pattern.compile("([^\\[]++)\\[([0-9]++)/([0-9]++)]");

  private static final Pattern TYPE_AND_NUMBER = Pattern.compile("\\p{L}++-[0-9]++");

  private final Lines lines;
  private final Consumer<LabelledDocument> sink;
  private @Nullable List<String> declared;
  private @Nullable DocumentBuilder document;
  private String speaker = "";

  ConlluReader(Lines lines, Consumer<LabelledDocument> sink) {
    this.lines = lines;
    this.sink = sink;
  }

  void read() {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (line.isBlank()) {
        endSentence();
      } else if (line.startsWith("#")) {
        readComment(line.substring(1));
      } else {
        readNode(line.strip().split("\t", -1));
      }
    }
    endDocument();
  }

  private void readComment(String comment) {
    String[] pair = comment.split("=", 2);
    String value = pair.length == 2 ? pair[1].strip() : "";
    switch (pair[0].strip()) {
      case "newdoc", "newdoc id" -> {
        endDocument();
        String id = value.isEmpty() ? lines.fileName() + ":" + lines.number() : value;
        document = new DocumentBuilder(id, lines);
      }
      case "global.Entity" -> declared = List.of(value.split("-", -1));
      case "speaker" -> speaker = value;
      default -> {}
    }
  }

  private void readNode(String[] columns) {
    if (columns.length != COLUMNS) {
      throw lines.malformed(
          "CoNLL-U has 10 columns, split by tabs, and this line has %d. Write _ in an empty one."
              .formatted(columns.length));
    }
    Matcher node = NODE.matcher(columns[0]);
    if (!node.matches()) {
      throw lines.malformed(
          Lines.quote(columns[0]) + " is not a word's number. Write one like 3, 3-4 or 8.1.");
    }
    if (document == null) {
      document = new DocumentBuilder(lines.fileName(), lines);
    }
    // Brackets on an empty node open at the next word and close at the one before.
    int first = document.wordCount();
    if (node.group(1) == null) {
      document.addWord(columns[FORM]);
      document.saidBy(speaker);
    }
    for (String attribute : columns[MISC].split("\\|", -1)) {
      if (!attribute.startsWith(ENTITY)) {
        continue;
      }
      if ("-".equals(node.group(1))) {
        throw lines.malformed("a multiword range has Entity=. Move it to the range's words.");
      }
      readBrackets(attribute.substring(ENTITY.length()), document, first);
    }
  }

  private void readBrackets(String brackets, DocumentBuilder into, int first) {
    Matcher bracket = BRACKET.matcher(brackets);
    for (int at = 0; at < brackets.length(); at = bracket.end()) {
      if (!bracket.region(at, brackets.length()).lookingAt()) {
        throw lines.malformed(
            "Entity= is %s. Write brackets there, like (e3-person, e3) or (e4-place)."
                .formatted(Lines.quote(brackets)));
      }
      String opens = bracket.group("opens");
      String[] values = (opens == null ? bracket.group("closes") : opens).split("-", -1);
      String label = labelIn(values);
      Matcher part = PART.matcher(label);
      boolean whole = !part.matches();
      String entity = whole ? label : part.group(1);
      if (opens != null && (whole || part.group(2).equals("1"))) {
        into.open(entity, first, field(values, "etype", "entity"));
      }
      boolean closes = opens == null || bracket.group("alone") != null;
      if (closes && (whole || part.group(2).equals(part.group(3)))) {
        into.close(entity, into.wordCount() - 1);
      }
    }
  }

  private String labelIn(String[] values) {
    String label = field(values, "eid", "GRP");
    return label == null ? values[0] : label;
  }

  /** A field under CorefUD's name for it or GUM's, if it is filled in. */
  private @Nullable String field(String[] values, String name, String otherName) {
    // Where nothing is declared, older releases of GUM put the type before the number.
    boolean typeFirst =
        values.length > 1 && TYPE_AND_NUMBER.matcher(values[0] + "-" + values[1]).matches();
    List<String> fields =
        declared != null ? declared : typeFirst ? List.of("etype", "eid") : List.of("eid", "etype");
    int at = fields.contains(name) ? fields.indexOf(name) : fields.indexOf(otherName);
    return at < 0 || at >= values.length || values[at].isEmpty() ? null : values[at];
  }

  private void endSentence() {
    speaker = "";
    if (document != null) {
      document.endSentence();
    }
  }

  private void endDocument() {
    if (document != null) {
      sink.accept(document.build());
      document = null;
    }
  }
}
