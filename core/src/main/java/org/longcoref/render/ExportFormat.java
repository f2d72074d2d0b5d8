package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.rewrite.ResolvedText;
import org.longcoref.text.Document;

/** The forms in which a document and its clusters go to other tools, or to a reader. */
public enum ExportFormat {
  /** A line of JSON: the text, its sentences, and mentions by word and by code point. */
  JSONL,
  /** CoNLL-2012, as the reference scorer takes it. */
  CONLL,
  /** CoNLL-U with CorefUD's {@code Entity=}. */
  CONLLU,
  /** The text, with names in place of third-person pronouns. */
  RESOLVED,
  /** A line of JSON: the id, and the text of {@link #RESOLVED}. */
  RESOLVED_JSONL,
  /** A page that needs no other file. */
  HTML;

  /**
   * Writes one document.
   *
   * @param number differs between the documents of one file, to keep CoNLL-U's ids apart
   * @return how many mentions were left out because the format cannot express them
   */
  public int write(Document document, List<Cluster> clusters, long number, Writer out)
      throws IOException {
    int leftOut = 0;
    switch (this) {
      case JSONL -> JsonLines.write(document, clusters, out);
      case CONLL -> leftOut = Conll.write(document, clusters, out);
      case CONLLU -> leftOut = Conllu.write(document, clusters, number, out);
      case RESOLVED -> out.write(ResolvedText.of(document, clusters));
      case RESOLVED_JSONL ->
          JsonLines.writeText(document, ResolvedText.of(document, clusters), out);
      case HTML -> ReaderPage.write(document, clusters, out);
    }
    return leftOut;
  }
}
