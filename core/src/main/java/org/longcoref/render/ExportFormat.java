package org.longcoref.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.longcoref.cast.CastFile;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.rewrite.RewriteOptions;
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
  /** A line of JSON: the id, and the changes that give {@link #RESOLVED}. */
  EDITS,
  /** A page that needs no other file. */
  HTML,
  /** The same, with a link to the index beside it. */
  HTML_IN_FOLDER,
  /** Rows of CSV: the characters and their names. */
  CAST,
  /** GraphML's nodes and edges. */
  NETWORK;

  /** What a file of documents begins with. */
  public String start() {
    return this == CAST ? CastFile.START : this == NETWORK ? GraphMl.START : "";
  }

  public String end() {
    return this == NETWORK ? GraphMl.END : "";
  }

  /**
   * Writes one document.
   *
   * @param number differs between the documents of one file, to keep CoNLL-U's ids apart
   * @return how many mentions were left out because the format cannot express them
   */
  public int write(Annotated annotated, long number, RewriteOptions rewriting, Writer out)
      throws IOException {
    Document document = annotated.document();
    List<Cluster> clusters = annotated.clusters();
    int leftOut = 0;
    switch (this) {
      case JSONL -> JsonLines.write(annotated, out);
      case CONLL -> leftOut = Conll.write(document, clusters, out);
      case CONLLU -> leftOut = Conllu.write(document, clusters, number, out);
      case RESOLVED -> out.write(annotated.rewritten(rewriting));
      case RESOLVED_JSONL -> JsonLines.writeText(annotated, annotated.rewritten(rewriting), out);
      case EDITS -> JsonLines.writeEdits(annotated, annotated.edits(rewriting), out);
      case HTML -> ReaderPage.write(annotated, "", out);
      case HTML_IN_FOLDER ->
          ReaderPage.write(
              annotated,
              "<a href=\"./" + FolderIndex.PAGE.fileName() + "\">All documents</a> · ",
              out);
      case CAST -> CastRows.write(annotated, out);
      case NETWORK -> GraphMl.write(annotated, number, out);
    }
    return leftOut;
  }
}
