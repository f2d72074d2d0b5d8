package org.longcoref.resolve;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.cache.CacheSpec;
import org.longcoref.gold.GoldFiles;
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

  static Trial of(String model, Path labelled) {
    List<LabelledDocument> gold = GoldFiles.read(List.of(labelled));
    try (CorefModel loaded = Bundled.load(model)) {
      return new Trial(
          gold, loaded.link(gold.stream().map(LabelledDocument::document).toList(), OPTIONS));
    }
  }

  /** A mention that begins an entity is right if none before it is of that entity. */
  void judge(Verdicts verdicts) {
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
        verdicts.accept(
            settled.confidence(),
            mention,
            truth[mention] != Truth.NONE
                && (other == Confidence.NOTHING ? first : truth[other] == truth[mention]));
      }
    }
  }
}
