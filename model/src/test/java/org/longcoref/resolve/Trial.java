package org.longcoref.resolve;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.Links;
import org.longcoref.model.Bundled;
import org.longcoref.model.CorefModel;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;

/** A bundled model's links in labelled documents, to be judged by the labels. */
record Trial(List<LabelledDocument> gold, Map<Document, Linked> linked) {
  static final ResolveOptions OPTIONS = new ResolveOptions(CacheSpec.DEFAULT, true, 0);

  /** Is told of each mention, and whether its link is right. */
  interface Verdicts {
    void accept(Confidence confidence, int mention, boolean right);
  }

  static Trial of(String model, List<LabelledDocument> gold) {
    try (CorefModel loaded = Bundled.load(model)) {
      return new Trial(
          gold, loaded.link(gold.stream().map(LabelledDocument::document).toList(), OPTIONS));
    }
  }

  /** A slip in one use of a name does not make the name wrong, so any use of it will do. */
  private static boolean agrees(Linked.Settled settled, int[] truth, int mention, int other) {
    Links links = settled.links();
    return truth[other] == truth[mention]
        || (!links.get(other).form().isPronoun()
            && IntStream.range(0, truth.length)
                .anyMatch(
                    at ->
                        at != mention
                            && truth[at] == truth[mention]
                            && links.entityOf(at) == links.entityOf(mention)
                            && settled.confidence().areWordedAlike(at, other)));
  }

  /**
   * A mention that begins an entity is right if none before it is of that entity.
   *
   * @param labelsAllThatIsFound false if the model marks kinds of thing that the labels leave out
   */
  void judge(boolean labelsAllThatIsFound, Verdicts verdicts) {
    for (LabelledDocument document : gold) {
      Truth labels = new Truth(document);
      Linked.Settled settled = linked.get(document.document()).settle(OPTIONS);
      int[] truth =
          IntStream.range(0, settled.links().size())
              .map(mention -> labels.entityOf(settled.links().get(mention).span()))
              .toArray();
      Set<Integer> seen = new HashSet<>();
      for (int mention = 0; mention < truth.length; mention++) {
        int other = settled.confidence().heldAgainst(mention);
        boolean first = seen.add(truth[mention]);
        boolean unlabelled =
            truth[mention] == Truth.NONE
                && (other == Confidence.NOTHING || truth[other] == Truth.NONE);
        if (unlabelled && !labelsAllThatIsFound) {
          continue;
        }
        verdicts.accept(
            settled.confidence(),
            mention,
            truth[mention] != Truth.NONE
                && (other == Confidence.NOTHING ? first : agrees(settled, truth, mention, other)));
      }
    }
  }
}
