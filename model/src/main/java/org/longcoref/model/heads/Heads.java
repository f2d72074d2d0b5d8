package org.longcoref.model.heads;

import java.util.Iterator;
import java.util.List;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.Wording;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.Segment;
import org.longcoref.model.torch.Value;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** The layers above the encoder, with the way in which they were taught to read. Thread-safe. */
public interface Heads {
  /** Which spans become candidates. */
  sealed interface Selection {}

  /**
   * The best so many per word of each segment; with 0, those that score as mentions.
   *
   * @param withDoubts whether heads that can also offer spans for a second look
   */
  record Best(double perWord, boolean withDoubts) implements Selection {}

  /** These, for each segment. Their score is infinite. */
  record Given(List<List<Span>> spans) implements Selection {}

  /** A batch's mentions, with whatever the heads' own linker needs of them. */
  interface Found extends AutoCloseable {
    /** For each segment, in linking order. */
    List<List<Candidate>> candidates();

    @Override
    default void close() {}
  }

  Wording wording(Document document);

  Iterator<Segment> segments(Wording wording);

  Found find(Batch batch, Value states, Selection selection);

  /** A scorer with no entities yet, for one thread. */
  Linker linker();
}
