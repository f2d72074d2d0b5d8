package org.longcoref.model;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Wording;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.heads.Heads;
import org.longcoref.text.Document;

/** Cuts documents into segments, and deals those into batches in order. */
final class Batches implements Iterator<List<Batches.Part>> {
  /** A segment of the document with this number. */
  record Part(int document, Wording wording, Segment segment, boolean isLast) {}

  private record Open(Part next, Iterator<Segment> rest) {}

  private final Heads heads;
  private final Iterator<Document> documents;
  private final IntSupplier maxPieces;
  private @Nullable Open open;
  private int nextDocument;

  Batches(Heads heads, Iterator<Document> documents, IntSupplier maxPieces) {
    this.heads = heads;
    this.documents = documents;
    this.maxPieces = maxPieces;
  }

  /** Those with no words included, which are in no batch. */
  int documentsRead() {
    return nextDocument;
  }

  @Override
  public boolean hasNext() {
    while (open == null && documents.hasNext()) {
      int number = nextDocument++;
      Document document = documents.next();
      WordLimit.require(document);
      if (document.wordCount() > 0) {
        Wording wording = Effort.call(Stage.SPLITTING, () -> heads.wording(document));
        open = advance(number, wording, heads.segments(wording));
      }
    }
    return open != null;
  }

  @Override
  public List<Part> next() {
    List<Part> taken = new ArrayList<>();
    for (int pieces = 0; hasNext(); ) {
      Open current = Objects.requireNonNull(open);
      Part part = current.next;
      pieces += part.segment.pieces().length;
      if (pieces > maxPieces.getAsInt() && !taken.isEmpty()) {
        break;
      }
      taken.add(part);
      open = part.isLast ? null : advance(part.document, part.wording, current.rest);
    }
    return taken;
  }

  private static Open advance(int document, Wording wording, Iterator<Segment> segments) {
    Segment segment = Effort.call(Stage.SPLITTING, segments::next);
    return new Open(new Part(document, wording, segment, !segments.hasNext()), segments);
  }
}
