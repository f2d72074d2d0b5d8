package org.longcoref.resolve;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.longcoref.cast.Joiner;
import org.longcoref.cast.Votes;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;
import org.longcoref.speech.Quotation;
import org.longcoref.speech.Speakers;

/** A document as the linker leaves it, from which the passes over the whole of it start. */
public record Linked(Links links, Votes votes, List<Evidence> evidence) {
  /** What the passes have found. They have moved the mentions of {@code links}. */
  record Settled(
      Links links,
      Outline outline,
      Joiner.Outcome cast,
      List<Quotation> quotations,
      Confidence confidence) {}

  Settled settle(ResolveOptions options) {
    Outline outline = new Outline(links.document());
    Joiner.Outcome cast =
        options.recall()
            ? Joiner.join(links, outline, votes, options.cast())
            : new Joiner.Outcome(Set.of(), Map.of());
    // In the paper, nothing moves a mention.
    List<Quotation> quotations = Speakers.settle(options.recall() ? links : links.copy(), outline);
    return new Settled(
        links, outline, cast, quotations, new Confidence(links, evidence, outline, quotations));
  }
}
