package org.longcoref.model.train;

import java.util.List;
import java.util.function.Function;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Hardware;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.score.Scorer;
import org.longcoref.score.Scores;
import org.longcoref.text.LabelledDocument;

/**
 * Scores the network on dev as its weights now are. Recall is off, so that it is the network that
 * is judged.
 */
record Examiner(Network network, Course course, Hardware hardware) {
  /** Takes each batch's states from {@code encode}. */
  Scores score(ModelConfig config, Function<Batch, Value> encode) {
    List<LabelledDocument> dev = course.dev();
    ResolveOptions options = new ResolveOptions(CacheSpec.parse(course.recipe().cache()), false, 0);
    List<Resolution> resolutions =
        CorefModel.over(network.withHeadsOf(config), encode, hardware)
            .resolve(dev.stream().map(LabelledDocument::document).toList(), options, words -> {});
    Scorer scorer = new Scorer(course.scoring());
    for (int at = 0; at < resolutions.size(); at++) {
      scorer.add(dev.get(at).clusters(), resolutions.get(at).spans());
    }
    return scorer.scores();
  }
}
