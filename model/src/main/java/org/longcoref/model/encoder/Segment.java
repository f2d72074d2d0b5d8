package org.longcoref.model.encoder;

import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * A stretch of a document that is encoded in one piece.
 *
 * @param words those whose mentions are sought here; the pieces may hold more, as context
 * @param pieces ids, with the encoder's begin and end marks
 * @param firstPieces for each of the words, where it begins among the pieces
 * @param piecesBefore how many pieces the document's earlier words have
 */
@SuppressWarnings("ArrayRecordComponent") // They go to the encoder as they are.
public record Segment(
    Document document,
    Span words,
    int[] pieces,
    int[] firstPieces,
    int[] lastPieces,
    int piecesBefore) {}
