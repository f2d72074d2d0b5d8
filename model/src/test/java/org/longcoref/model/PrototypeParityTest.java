package org.longcoref.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.gold.GoldFiles;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.heads.Heads;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.score.ScoreOptions;
import org.longcoref.score.Scorer;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

class PrototypeParityTest {
  /** Each takes four seconds; -Dparity.documents=10 compares them all. */
  private static final int DOCUMENTS = Integer.getInteger("parity.documents", 3);

  @Test
  void givesThePrototypesPiecesScoresAndClusters(@TempDir Path folder) throws IOException {
    List<String> lines = Files.readAllLines(Corpora.path("../prototype/expected.jsonl"));
    Scorer scorer = new Scorer(ScoreOptions.DEFAULT);
    try (Network network = Network.load(Prototype.convert(folder), TestHardware.FP32)) {
      for (int at = 0; at < DOCUMENTS; at++) {
        JsonNode expected = ModelConfig.JSON.readTree(lines.get(at));
        Document document =
            GoldFiles.read(List.of(Corpora.litbank("dev").get(at))).get(0).document();
        Heads heads = network.heads();
        assertThat(heads.segments(heads.wording(document)).next().pieces())
            .isEqualTo(ModelConfig.JSON.convertValue(expected.get("pieces"), int[].class));

        Resolution resolution =
            network
                .resolve(
                    List.of(document),
                    null,
                    List.of(new ResolveOptions(CacheSpec.parse("dual:25+25"), false, 0)),
                    words -> {})
                .get(0)
                .resolutions()
                .get(0);
        Map<Span, Float> scores = new HashMap<>();
        resolution
            .clusters()
            .forEach(
                cluster ->
                    cluster
                        .mentions()
                        .forEach(mention -> scores.put(mention.span(), mention.score())));
        for (JsonNode mention : expected.get("mentions")) {
          assertThat(scores.getOrDefault(span(mention), 0f))
              .isCloseTo(mention.get(2).floatValue(), within(1e-2f));
        }
        scorer.add(clusters(expected.get("clusters")), resolution.spans());
      }
    }
    System.out.println("CoNLL F1 against the prototype's clusters: " + scorer.scores().conll());
    assertThat(scorer.scores().conll()).isGreaterThanOrEqualTo(99.5);
  }

  private static List<List<Span>> clusters(JsonNode json) {
    List<List<Span>> clusters = new ArrayList<>();
    for (JsonNode cluster : json) {
      List<Span> spans = new ArrayList<>();
      cluster.forEach(mention -> spans.add(span(mention)));
      clusters.add(spans);
    }
    return clusters;
  }

  private static Span span(JsonNode mention) {
    return new Span(mention.get(0).asInt(), mention.get(1).asInt());
  }
}
