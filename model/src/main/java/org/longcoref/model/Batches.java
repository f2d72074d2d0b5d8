package org.longcoref.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.longcoref.mention.Wording;
import org.longcoref.model.Effort.Stage;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.heads.Heads;
import org.longcoref.text.Document;

/** Deals documents into batches, each of which has the next segment of as many as fit. */
final class Batches implements Iterator<List<Batches.Part>> {
  /** A segment of the document with this number. */
  record Part(int document, Wording wording, Segment segment, boolean isLast) {}

  private record Open(Part next, Iterator<Segment> rest) {}

  private final Heads heads;
  private final List<Document> documents;
  private final int maxPieces;
  private final Deque<Open> open = new ArrayDeque<>();
  private int nextDocument;

  Batches(Heads heads, List<Document> documents, int maxPieces) {
    this.heads = heads;
    this.documents = documents;
    this.maxPieces = maxPieces;
  }

  @Override
  public boolean hasNext() {
    while (open.isEmpty() && nextDocument < documents.size()) {
      int number = nextDocument++;
      if (documents.get(number).wordCount() > 0) {
        Wording wording = Effort.call(Stage.SPLITTING, () -> heads.wording(documents.get(number)));
        advance(number, wording, heads.segments(wording));
      }
    }
    return !open.isEmpty();
  }

  /** Documents that are under way come first, so few are open at once. */
  @Override
  public List<Part> next() {
    List<Open> taken = new ArrayList<>();
    for (int pieces = 0; hasNext(); taken.add(open.removeFirst())) {
      pieces += open.getFirst().next.segment.pieces().length;
      if (pieces > maxPieces && !taken.isEmpty()) {
        break;
      }
    }
    for (Open document : taken) {
      if (!document.next.isLast) {
        advance(document.next.document, document.next.wording, document.rest);
      }
    }
    return taken.stream().map(Open::next).toList();
  }

  private void advance(int document, Wording wording, Iterator<Segment> segments) {
    Segment segment = Effort.call(Stage.SPLITTING, segments::next);
    open.addFirst(new Open(new Part(document, wording, segment, !segments.hasNext()), segments));
  }
}
