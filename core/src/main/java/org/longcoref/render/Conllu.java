package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.longcoref.message.Spacing;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;
import org.longcoref.text.Language;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/** CoNLL-U with CorefUD's {@code Entity=} and no syntax. A document with no words has no lines. */
final class Conllu {
  private static final Set<String> COREFUD_TYPES =
      WordList.of(
          "person place organization animal plant object substance time number abstract event");

  private final Document document;
  private final Brackets brackets;
  // CorefUD's sentence and entity ids hold across a whole file.
  private final String prefix;

  private Conllu(Document document, List<Cluster> clusters, long number) {
    this.document = document;
    this.brackets =
        new Brackets(
            clusters,
            span -> document.sentenceOf(span.first()) == document.sentenceOf(span.last()));
    this.prefix = "d" + number;
  }

  /** Returns how many mentions were left out. */
  static int write(Document document, List<Cluster> clusters, long number, Writer out)
      throws IOException {
    Conllu conllu = new Conllu(document, clusters, number);
    for (int sentence = 0; sentence < document.sentenceCount(); sentence++) {
      conllu.writeComments(sentence, out);
      conllu.writeWords(document.sentence(sentence), out);
    }
    return conllu.brackets.leftOut();
  }

  private void writeComments(int sentence, Writer out) throws IOException {
    if (sentence == 0) {
      out.write("# newdoc id = " + Spacing.idOnOneLine(document.id()) + "\n");
      out.write("# global.Entity = eid-etype-head\n");
      if (Language.isPlainlyNotEnglish(document)) {
        out.write("# not_english = true\n");
      }
    }
    out.write("# sent_id = " + prefix + "s" + (sentence + 1) + "\n");
    String speaker = document.speaker(sentence);
    if (speaker != null) {
      out.write("# speaker = " + Spacing.oneLine(speaker) + "\n");
    }
    out.write("# text = ");
    Span words = document.sentence(sentence);
    for (int word = words.first(); word <= words.last(); word++) {
      out.write(form(word) + (word == words.last() ? "\n" : hasSpaceAfter(word) ? " " : ""));
    }
  }

  private void writeWords(Span words, Writer out) throws IOException {
    for (int word = words.first(); word <= words.last(); word++) {
      List<String> misc = new ArrayList<>(2);
      List<String> mentions = brackets.at(word, this::opening, this::entityId);
      if (!mentions.isEmpty()) {
        misc.add("Entity=" + String.join("", mentions));
      }
      if (!hasSpaceAfter(word)) {
        misc.add("SpaceAfter=No");
      }
      // A valid file needs a tree, so each word hangs on the one before, and a mention's head is
      // its first.
      int before = word - words.first();
      out.write(
          (before + 1)
              + "\t"
              + form(word)
              + "\t_\tX\t_\t_\t"
              + before
              + (before == 0 ? "\troot\t_\t" : "\tdep\t_\t"));
      out.write(misc.isEmpty() ? "_\n" : String.join("|", misc) + "\n");
    }
    out.write('\n');
  }

  private String form(int word) {
    String form = Spacing.oneLine(document.word(word));
    return form.isEmpty() ? "_" : form;
  }

  private boolean hasSpaceAfter(int word) {
    return word + 1 == document.wordCount() || document.end(word) < document.begin(word + 1);
  }

  private String entityId(Cluster cluster) {
    return prefix + "e" + cluster.id();
  }

  private String opening(Cluster cluster) {
    String type = cluster.type();
    String known =
        type == null
            ? ""
            : COREFUD_TYPES.contains(type) ? type : type.equals("vehicle") ? "object" : "other";
    return entityId(cluster) + "-" + known + "-1";
  }
}
