package org.longcoref.corpus;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.gold.GoldFormat;
import org.longcoref.input.Contents;
import org.longcoref.input.Format;
import org.longcoref.input.Lines;
import org.longcoref.input.Lines.Line;
import org.longcoref.input.Rejection;
import org.longcoref.input.Slice;
import org.longcoref.input.Source;
import org.longcoref.text.LabelledDocument;

/** CoNLL or CoNLL-U, parsed a document at a time so that a malformed one costs only itself. */
final class ConllDocuments implements Source<InputRecord> {
  private static final Pattern OPENING = Pattern.compile("\\s*+#\\s*+(begin document|newdoc)\\b");
  private static final Pattern ENTITY_FIELDS = Pattern.compile("#\\s*+global\\.Entity");
  private static final Pattern UNNAMED = Pattern.compile(":\\d+");

  private final Lines lines;
  private final GoldFormat format;
  private final Slice slice;
  private @Nullable Line ahead;

  /** CoNLL-U may declare these once for a whole file. */
  private String entityFields = "\n";

  ConllDocuments(Contents contents, Format declared, Slice slice) throws IOException {
    this.format =
        GoldFormat.detect(new BufferedReader(new StringReader(contents.head())), slice.name)
            .filter(found -> found != GoldFormat.JSONL)
            .orElse(declared == Format.CONLLU ? GoldFormat.CONLLU : GoldFormat.CONLL);
    this.slice = slice;
    this.lines = contents.lines();
    this.ahead = lines.next();
  }

  @Override
  public @Nullable InputRecord next() throws IOException {
    while (ahead != null) {
      Line first = ahead;
      String source = slice.source() + ":" + first.number();
      try {
        List<LabelledDocument> found = PreSplit.read(format, document(first), first.number() - 1);
        if (!found.isEmpty()) {
          return InputRecord.of(idOf(first), source, found.get(0));
        }
      } catch (Rejection e) {
        return InputRecord.of(idOf(first), source, e);
      }
    }
    return null;
  }

  /** One line of declarations, and then the lines up to the next document. */
  private String document(Line first) throws IOException {
    StringBuilder text = new StringBuilder(entityFields);
    Rejection fault = null;
    Line line = first;
    do {
      if (fault == null) {
        fault = text.length() > Rejection.MAX_BYTES ? Rejection.tooLarge() : line.fault();
        text.append(line.text());
      }
      if (ENTITY_FIELDS.matcher(line.text()).lookingAt()) {
        entityFields = line.text().strip() + "\n";
      }
      line = lines.next();
    } while (line != null && !OPENING.matcher(line.text()).lookingAt());
    ahead = line;
    if (fault != null) {
      throw fault;
    }
    return text.toString();
  }

  /** By the opening line alone, so that a malformed document has its name too. */
  private String idOf(Line first) {
    String place = slice.name + ":" + first.number();
    if (!OPENING.matcher(first.text()).lookingAt()) {
      return format == GoldFormat.CONLLU ? slice.name : place;
    }
    try {
      return PreSplit.read(format, first.text().strip() + "\n#end document", first.number())
          .stream()
          .map(empty -> empty.document().id())
          .filter(id -> !UNNAMED.matcher(id).matches())
          .findFirst()
          .orElse(place);
    } catch (Rejection e) {
      return place;
    }
  }
}
