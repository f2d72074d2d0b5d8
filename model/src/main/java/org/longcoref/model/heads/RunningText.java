package org.longcoref.model.heads;

import java.util.Iterator;
import java.util.Set;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.encoder.Segments;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.text.WordList;

/**
 * Cuts words into pieces, spaced as running text would be, which is what the encoder was pretrained
 * on.
 */
public record RunningText(
    Vocabulary vocabulary, EncoderConfig encoder, int segmentPieces, int contextPieces) {
  private static final Set<String> ATTACHED =
      WordList.of(", . ; : ! ? ) ” 's ’s n't n’t 'll 've 're 'm 'd - --");
  private static final Set<String> OPENING = Set.of("“", "(", "-", "--");

  public Iterator<Segment> segments(Wording wording) {
    return new Segments(
        wording.document(), word -> piecesOf(wording, word), encoder, segmentPieces, contextPieces);
  }

  private int[] piecesOf(Wording wording, int word) {
    String form = wording.form(word);
    boolean attached =
        ATTACHED.contains(form) || (word > 0 && OPENING.contains(wording.form(word - 1)));
    String straight =
        form.replace('“', '"').replace('”', '"').replace('‘', '\'').replace('’', '\'');
    return vocabulary.piecesOf(attached ? straight : " " + straight);
  }
}
