package org.longcoref.render;

import java.util.List;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;

/**
 * A document, and what a run has stored of it. Quotations name their speakers by a cluster's id.
 */
public record Annotated(Document document, List<Cluster> clusters, List<Quotation> quotations) {}
