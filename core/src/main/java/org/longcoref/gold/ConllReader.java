package org.longcoref.gold;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.longcoref.text.LabelledDocument;

/**
 * CoNLL-2012 and its relatives: the word in the fourth column, the mentions in the last. Files made
 * only for the reference scorer have fewer columns, and there the word is the last but one.
 */
final class ConllReader {
  static final Pattern BEGIN = Pattern.compile("#\\s*+begin document\\b(.*)", Pattern.DOTALL);
  private static final Pattern END = Pattern.compile("#\\s*+end document\\b.*", Pattern.DOTALL);
  private static final Pattern PART = Pattern.compile(";\\s*+(?:part\\s++([0-9]{1,9}))?$");
  private static final Pattern BRACKET =
      Pattern.compile("\\|?(?:\\((?<opens>\\w++)(?<alone>\\))?|(?<closes>\\w++)\\))");
  private static final Pattern NUMBERED_BRACKETS = Pattern.compile("[0-9|]*+[()][0-9()|]*+");
  private static final Pattern PIECE_OF_A_MENTION = Pattern.compile("[0-9]++[a-z]++");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private static final int WORD = 3;
  private static final int SPEAKER = 9;
  private static final int USUAL_COLUMNS = 5;
  private static final int FULL_COLUMNS = 12;

  private final Lines lines;
  private int fewestColumns;

  ConllReader(Lines lines) {
    this.lines = lines;
  }

  void read(Consumer<LabelledDocument> sink) {
    for (String line = lines.next(); line != null; line = lines.next()) {
      String content = line.strip();
      Matcher begin = BEGIN.matcher(content);
      if (begin.matches()) {
        sink.accept(readDocument(idOf(begin.group(1).strip())));
      } else if (!isFiller(content)) {
        throw lines.malformed(
            Lines.quote(content) + " is outside any document. Put #begin document before it.");
      }
    }
  }

  private LabelledDocument readDocument(String id) {
    int start = lines.number();
    DocumentBuilder document = new DocumentBuilder(id, lines);
    for (String line = lines.next(); line != null; line = lines.next()) {
      String content = line.strip();
      if (content.isEmpty()) {
        document.endSentence();
      } else if (content.startsWith("#") && END.matcher(content).matches()) {
        return document.build();
      } else if (content.startsWith("#") && BEGIN.matcher(content).matches()) {
        break;
      } else if (!isFiller(content) || isWordOf(id, content)) {
        readWord(line, document);
      }
    }
    throw lines.malformed(
        start,
        "the document %s has no #end document. Add it, or see if the file is cut short."
            .formatted(Lines.quote(id)));
  }

  /** WikiCoref has a bare "null" between its documents. */
  private static boolean isFiller(String content) {
    return content.isEmpty() || content.startsWith("#") || content.equals("null");
  }

  /** The first column repeats the document's name, which may itself look like a comment. */
  private static boolean isWordOf(String id, String content) {
    return id.startsWith("#") && content.startsWith("#");
  }

  private String idOf(String header) {
    Matcher ending = PART.matcher(header);
    String name = header;
    int part = 0;
    if (ending.find()) {
      name = header.substring(0, ending.start()).strip();
      part = ending.group(1) == null ? 0 : Integer.parseInt(ending.group(1));
    }
    if (name.startsWith("(") && name.endsWith(")")) {
      name = name.substring(1, name.length() - 1);
    }
    if (name.isEmpty()) {
      name = lines.fileName() + ":" + lines.number();
    }
    return part == 0 ? name : name + "#" + part;
  }

  /** Tabs let a column be empty or hold a space, but some files mix them with spaces. */
  private static String[] columnsOf(String line) {
    String[] byTabs = line.split("\t", -1);
    if (byTabs.length >= USUAL_COLUMNS) {
      return byTabs;
    }
    String[] byBlanks = BLANKS.split(line.strip(), -1);
    return byTabs.length > 1 && byBlanks.length < USUAL_COLUMNS ? byTabs : byBlanks;
  }

  private void readWord(String line, DocumentBuilder document) {
    String[] columns = columnsOf(line);
    int word = document.wordCount();
    if (word == 0) {
      fewestColumns = Math.max(2, Math.min(columns.length, USUAL_COLUMNS));
    }
    if (columns.length < fewestColumns) {
      throw lines.malformed(
          "%s has too few columns. Give the document, part, word number, word and mentions."
              .formatted(Lines.quote(line)));
    }
    String form = columns[Math.min(WORD, columns.length - 2)].strip();
    String mentions = mentionsIn(columns);
    boolean unlabelled = mentions.isEmpty() || mentions.equals("-") || mentions.equals("_");
    // OntoGUM has such a row where a word was elided.
    if (form.isEmpty() && unlabelled) {
      return;
    }
    document.addWord(form);
    if (columns.length >= FULL_COLUMNS) {
      document.saidBy(columns[SPEAKER]);
    }
    if (unlabelled) {
      return;
    }
    Matcher bracket = BRACKET.matcher(mentions);
    for (int at = 0; at < mentions.length(); at = bracket.end()) {
      if (!bracket.region(at, mentions.length()).lookingAt()) {
        throw lines.malformed(
            "the last column is %s. Write mentions there, like (3|(4) or 3), or - for none."
                .formatted(Lines.quote(mentions)));
      }
      String opens = bracket.group("opens");
      if (opens != null && PIECE_OF_A_MENTION.matcher(opens).matches()) {
        throw lines.malformed(
            "%s is a piece of a discontinuous mention, and a mention here is one run of words. Bracket it whole."
                .formatted(Lines.quote(opens)));
      }
      if (opens != null) {
        document.open(opens, word, null);
      }
      if (opens == null || bracket.group("alone") != null) {
        document.close(opens == null ? bracket.group("closes") : opens, word);
      }
    }
  }

  /** LitBank leaves the last column empty for no mention, but a stray tab must not hide one. */
  private static String mentionsIn(String[] columns) {
    int last = columns.length - 1;
    int filled = last;
    while (filled > WORD + 1 && columns[filled].isBlank()) {
      filled--;
    }
    String cell = columns[filled].strip();
    return filled == last || NUMBERED_BRACKETS.matcher(cell).matches() ? cell : "";
  }
}
