package org.longcoref.render;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.rewrite.Edit;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.rewrite.Rewriter;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;

/**
 * A document, and what a run has stored of it. Quotations name their speakers by a cluster's id.
 *
 * @param metadata the input's columns that were kept
 */
public record Annotated(
    Document document,
    List<Cluster> clusters,
    List<Quotation> quotations,
    Map<String, @Nullable String> metadata) {
  List<Edit> edits(RewriteOptions options) {
    return Rewriter.edits(document, clusters, quotations, options);
  }

  String rewritten(RewriteOptions options) {
    return Rewriter.apply(document.text(), edits(options));
  }
}
