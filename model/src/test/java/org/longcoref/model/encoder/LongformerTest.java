package org.longcoref.model.encoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.longcoref.BadInputException;
import org.longcoref.Corpora;
import org.longcoref.model.Hardware;
import org.longcoref.model.Precision;
import org.longcoref.model.Roberta;
import org.longcoref.model.TestHardware;
import org.longcoref.model.TinyModel;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.torch.Value;
import org.longcoref.model.torch.Weights;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

class LongformerTest {
  @Test
  void matchesHuggingFacesLongformerAtEveryLengthInOneBatch() {
    Path fixture = Corpora.path("parity/longdoc-gated");
    Map<String, Weights> expected =
        SafeTensors.read(fixture.resolve("encoder-expected.safetensors"));
    List<Integer> lengths = List.of(33, 256, 3, 100);
    float[] states =
        encode(
            fixture.resolve("doc_encoder"),
            2,
            TestHardware.ONE_THREAD,
            lengths.stream().map(n -> ints(expected.get("ids_" + n))).toList());
    Weights all =
        Weights.stack(
            lengths.stream().map(n -> expected.get("states_" + n)).toArray(Weights[]::new));
    assertThat(states).containsExactly(all.values(), within(1e-3f));
  }

  @Test
  void matchesHuggingFaceOnRobertaWithRepeatedPositions() {
    Map<String, Weights> expected =
        SafeTensors.read(Corpora.path("parity/roberta-base-as-longformer.safetensors"));
    for (int layers : List.of(9, 12)) {
      float[] states =
          encode(Roberta.folder(), layers, TestHardware.FP32, List.of(ints(expected.get("ids"))));
      assertThat(rows(states, ints(expected.get("rows"))))
          .containsExactly(expected.get("layer_" + layers).values(), within(1e-3f));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BF16", "INT8"})
  void aLowerPrecisionStaysCloseToFp32(Precision precision, @TempDir Path folder)
      throws IOException {
    TinyModel.encoder(folder);
    List<int[]> pieces = List.of(new Random(1).ints(1500, 5, 261).toArray());
    float[] exact = encode(folder, 2, TestHardware.ONE_THREAD, pieces);
    float[] rough = encode(folder, 2, TestHardware.cpu(precision, 1), pieces);
    double meanSquare =
        IntStream.range(0, exact.length)
            .mapToDouble(at -> Math.pow(exact[at] - rough[at], 2))
            .average()
            .orElseThrow();
    assertThat(Math.sqrt(meanSquare)).isStrictlyBetween(1e-5, 0.03);
  }

  @Test
  void aSegmentsStatesInInt8DoNotDependOnItsNeighbours(@TempDir Path folder) throws IOException {
    TinyModel.encoder(folder);
    Hardware int8 = TestHardware.cpu(Precision.INT8, 1);
    int[] own = new Random(1).ints(8, 5, 261).toArray();
    float[] alone = encode(folder, 2, int8, List.of(own));
    assertThat(encode(folder, 2, int8, List.of(own, new Random(2).ints(900, 5, 261).toArray())))
        .startsWith(alone);
  }

  @Test
  void markupInAWordIsNoSpecialToken(@TempDir Path folder) throws IOException {
    try (Vocabulary vocabulary = new Vocabulary(TinyModel.encoder(folder))) {
      assertThat(vocabulary.special("<mask>")).hasValue(4);
      assertThat(vocabulary.piecesOf("<mask>")).hasSize(6).doesNotContain(4);
    }
  }

  @Test
  void anotherArchitectureIsRefusedByName(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("config.json"), "{\"model_type\": \"bert\"}");
    assertThatThrownBy(() -> EncoderConfig.read(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("\"bert\"", "Longformer or a RoBERTa");
  }

  private static float[] encode(Path folder, int layers, Hardware hardware, List<int[]> pieces) {
    List<URL> sources = new ArrayList<>(TestHardware.arithmetic(hardware).sources());
    sources.add(Script.source(LongformerTest.class, "states"));
    Torch.useThreads(hardware.threads());
    try (Script script = new Script("cpu", sources);
        Vocabulary vocabulary = new Vocabulary(folder)) {
      Longformer encoder =
          new Longformer(
              script,
              folder,
              EncoderConfig.read(folder).firstLayers(layers, 512),
              TestHardware.arithmetic(hardware));
      encoder.prepareToInfer(vocabulary);
      List<Segment> segments =
          pieces.stream()
              .map(
                  ids ->
                      new Segment(
                          Splitter.split("unused", "word"),
                          new Span(0, 0),
                          ids,
                          new int[1],
                          new int[1],
                          0))
              .toList();
      try (Value states = encoder.encode(new Batch(segments))) {
        return script.floats("as_floats", states);
      }
    }
  }

  private static int[] ints(Weights weights) {
    return IntStream.range(0, weights.values().length)
        .map(at -> (int) weights.values()[at])
        .toArray();
  }

  private static float[] rows(float[] states, int[] rows) {
    return Weights.stack(
            Arrays.stream(rows)
                .mapToObj(
                    row ->
                        new Weights(
                            new int[] {1, 768},
                            Arrays.copyOfRange(states, 768 * row, 768 * (row + 1))))
                .toArray(Weights[]::new))
        .values();
  }
}
