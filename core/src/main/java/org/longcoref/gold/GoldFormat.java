package org.longcoref.gold;

import java.io.BufferedReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.longcoref.text.LabelledDocument;

/** The formats of labelled documents. Words are kept as written, {@code -LRB-} too. */
public enum GoldFormat {
  /** CoNLL-2012 and its relatives: OntoNotes, LongtoNotes, LitBank, WikiCoref. */
  CONLL,
  /** CoNLL-U with CorefUD's {@code Entity=}. */
  CONLLU,
  /** JSON Lines with {@code sentences} and {@code clusters}. */
  JSONL;

  /**
   * Hands over each document as soon as it is read. An entity's mentions are sorted and distinct.
   *
   * @param source the file's path, for messages and for documents that have no id
   * @throws MalformedLineException at the first malformed line
   */
  public void read(BufferedReader reader, String source, Consumer<LabelledDocument> sink) {
    read(new Lines(reader, source), JsonLinesReader.GOLD, sink);
  }

  void read(Lines lines, List<String> clusterFields, Consumer<LabelledDocument> sink) {
    switch (this) {
      case CONLL -> new ConllReader(lines).read(sink);
      case CONLLU -> new ConlluReader(lines, sink).read();
      case JSONL -> new JsonLinesReader(lines, clusterFields).read(sink);
    }
  }

  /** The format that a file's first lines suggest. This consumes those lines. */
  public static Optional<GoldFormat> detect(BufferedReader reader, String source) {
    Lines lines = new Lines(reader, source);
    for (String line = lines.next(); line != null; line = lines.next()) {
      String content = line.strip();
      if (ConllReader.BEGIN.matcher(content).matches()) {
        return Optional.of(CONLL);
      } else if (content.startsWith("{")) {
        return Optional.of(JSONL);
      } else if (content.startsWith("# newdoc") || content.startsWith("# sent_id")) {
        return Optional.of(CONLLU);
      } else if (!content.isEmpty() && !content.startsWith("#") && !content.equals("null")) {
        boolean firstWord = content.startsWith("1\t") || content.startsWith("1-");
        return firstWord && content.split("\t", -1).length == ConlluReader.COLUMNS
            ? Optional.of(CONLLU)
            : Optional.empty();
      }
    }
    return Optional.empty();
  }
}
