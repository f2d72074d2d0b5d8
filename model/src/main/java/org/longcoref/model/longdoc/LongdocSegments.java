package org.longcoref.model.longdoc;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.encoder.Segments;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.text.Document;

/**
 * A document as longdoc reads it: every word after a space, and the speaker's name between two
 * marks wherever the speaker changes. A name's pieces count in distances, but are no word's.
 */
final class LongdocSegments implements Iterator<Segment> {
  private static final int MAX_NAME_CHARACTERS = 64;
  private static final int[] NONE = {};

  /** What OntoNotes has for a speaker who is not known. */
  private static final String NOBODY = "-";

  private final Wording wording;
  private final Vocabulary vocabulary;
  private final int[] marks;
  private final Segments segments;

  /** Takes the ids of the two speaker marks, or none. */
  LongdocSegments(
      Wording wording, Vocabulary vocabulary, int[] marks, EncoderConfig encoder, int maxPieces) {
    this.wording = wording;
    this.vocabulary = vocabulary;
    this.marks = marks;
    this.segments = new Segments(wording.document(), this::piecesOf, encoder, maxPieces, 0);
  }

  @Override
  public boolean hasNext() {
    return segments.hasNext();
  }

  @Override
  public Segment next() {
    Segment segment = segments.next();
    int[] firstPieces = segment.firstPieces();
    for (int at = 0; at < firstPieces.length; at++) {
      int afterName = firstPieces[at] + announcementBefore(segment.words().first() + at).length;
      firstPieces[at] = Math.min(afterName, segment.lastPieces()[at]);
    }
    return segment;
  }

  private int[] piecesOf(int word) {
    int[] announcement = announcementBefore(word);
    int[] own = vocabulary.piecesOf(" " + wording.form(word));
    return announcement.length == 0 ? own : joined(announcement, own);
  }

  private int[] announcementBefore(int word) {
    Document document = wording.document();
    if (marks.length == 0 || document.speakers().isEmpty()) {
      return NONE;
    }
    int sentence = document.sentenceOf(word);
    if (word != document.sentence(sentence).first()
        || speaker(sentence).equals(speaker(sentence - 1))) {
      return NONE;
    }
    int[] name = vocabulary.piecesOf(" " + tidied(speaker(sentence)));
    return joined(new int[] {marks[0]}, name, new int[] {marks[1]});
  }

  private String speaker(int sentence) {
    return sentence < 0
        ? NOBODY
        : Objects.requireNonNullElse(wording.document().speaker(sentence), NOBODY);
  }

  /** "mary_ANN" was shown to the model as "Mary Ann". */
  private static String tidied(String speaker) {
    String start = speaker.substring(0, Math.min(speaker.length(), MAX_NAME_CHARACTERS));
    return Arrays.stream(start.split("[_\\s]+"))
        .filter(part -> !part.isEmpty())
        .map(
            part ->
                part.substring(0, 1).toUpperCase(Locale.ROOT)
                    + part.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(" "));
  }

  private static int[] joined(int[]... parts) {
    return Arrays.stream(parts).flatMapToInt(IntStream::of).toArray();
  }
}
