package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.longcoref.message.Spacing;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.text.Document;
import org.longcoref.text.Language;
import org.longcoref.text.Span;

/** CoNLL-2012's twelve columns, of which the word, the speaker and the mentions are filled. */
final class Conll {
  private static final Pattern WITH_PART = Pattern.compile("(.+)#([1-9][0-9]{0,8})");

  private Conll() {}

  /** Returns how many mentions were left out. */
  static int write(Document document, List<Cluster> clusters, Writer out) throws IOException {
    String id = Spacing.idOnOneLine(document.id());
    Matcher parted = WITH_PART.matcher(id);
    String name = parted.matches() ? parted.group(1) : id;
    int part = parted.matches() ? Integer.parseInt(parted.group(2)) : 0;
    if (Language.isPlainlyNotEnglish(document)) {
      out.write("# not_english = true\n");
    }
    out.write(String.format(Locale.ROOT, "#begin document (%s); part %03d\n", name, part));

    // A line that began with # would be a comment.
    String lineStart = Spacing.oneWord(name).replace('#', '_') + "\t" + part + "\t";
    Brackets brackets = new Brackets(clusters, span -> true);
    for (int sentence = 0; sentence < document.sentenceCount(); sentence++) {
      Span words = document.sentence(sentence);
      String speaker = document.speaker(sentence);
      String middle =
          "\t-\t-\t-\t-\t-\t" + (speaker == null ? "-" : Spacing.oneWord(speaker)) + "\t*\t";
      for (int word = words.first(); word <= words.last(); word++) {
        List<String> mentions = brackets.at(word, Conll::label, Conll::label);
        out.write(lineStart + (word - words.first()) + "\t" + Spacing.oneWord(document.word(word)));
        out.write(middle + (mentions.isEmpty() ? "-" : String.join("|", mentions)) + "\n");
      }
      out.write('\n');
    }
    out.write("#end document\n");
    return brackets.leftOut();
  }

  private static String label(Cluster cluster) {
    return Integer.toString(cluster.id());
  }
}
